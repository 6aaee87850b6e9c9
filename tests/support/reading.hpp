#pragma once

#include <filesystem>
#include <string>

#include "ridgeq/capture.hpp"
#include "ridgeq/files.hpp"

namespace ridgeq::test {

inline std::string text_of(const std::filesystem::path& path) {
  const std::vector<std::uint8_t> bytes = read_file(path);
  return {bytes.begin(), bytes.end()};
}

/// A file's first image.
inline Capture read_capture(const std::filesystem::path& path) {
  return std::move(decode(read_file(path)).front().capture);
}

}  // namespace ridgeq::test
