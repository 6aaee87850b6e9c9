#pragma once

#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

/// The path of a nameless file that now holds these bytes, for readers that take a path.
inline const std::string& as_file(const std::uint8_t* data, std::size_t size) {
  static std::FILE* const file = std::tmpfile();
  static const std::string path = "/dev/fd/" + std::to_string(fileno(file));
  if (ftruncate(fileno(file), 0) != 0 || pwrite(fileno(file), data, size, 0) < 0) std::abort();
  return path;
}
