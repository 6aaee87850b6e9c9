#pragma once

#include "batch/folder_job.hpp"

namespace ridgeq::batch {

inline constexpr std::string_view kPrepare = "prepare";

/// STEM-N.png or STEM-N.wsq for finger N, and STEM-N-mask.png.
io::Naming print_naming(std::string_view command, bool wsq = false);

/// A finger's print as PNG or WSQ at 500 ppi, with the mark of `command`.
std::vector<std::uint8_t> print_file(const Assessment& finger, std::string_view command, bool wsq = false);

/// That file as a result to write.
Product print_result(const Assessment& finger, std::string_view command, bool wsq = false);

}  // namespace ridgeq::batch
