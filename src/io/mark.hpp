#pragma once

// The mark by which a command knows its own files in an output folder, and so may replace them.
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ridgeq/image.hpp"

namespace ridgeq::io {

struct Mark {
  std::string command;
  std::string subject{};    ///< The same in all files that show one result, such as a print and its mask.
  bool is_capture = false;  ///< False for masks and other pictures that are no fingerprints.
};

/// A PNG, WSQ, JPEG or SVG file, as this project writes them, with the mark added.
std::vector<std::uint8_t> marked(Bytes file, const Mark& mark);

/// Nothing for a file without one, or one that cannot be read.
std::optional<Mark> mark_of(const std::filesystem::path& file);

/// Throws Error if something is at `path` that `command` did not write.
void refuse_to_replace(const std::filesystem::path& path, std::string_view command);

}  // namespace ridgeq::io
