#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ridgeq/error.hpp"
#include "ridgeq/export.h"
#include "ridgeq/image.hpp"

namespace ridgeq {
inline constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{1} << 30;

/// A file's bytes; "-" is standard input. Throws Error with the cause, or TooLarge before reading.
RIDGEQ_API std::vector<std::uint8_t> read_file(const std::string& path, std::uintmax_t limit = kMaxFileBytes);

struct Inputs {
  std::vector<std::string> paths;  ///< Files, folders, whose images are taken by name, or "-" for standard input.
  std::vector<std::string> lists;  ///< Files that name one path a line.
  bool recursive = false;
  std::filesystem::path output;  ///< A file that the job will write. Meeting it among the inputs throws Error.
};

}  // namespace ridgeq
