#pragma once

#include <optional>
#include <string_view>

namespace ridgeq::io {

/// A path's last part. Tables come from Windows too, so either slash ends a folder.
constexpr std::string_view file_name_of(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

/// A path without its extension.
constexpr std::string_view without_extension(std::string_view path) {
  const std::string_view name = file_name_of(path);
  const std::size_t point = name.rfind('.');
  return point == std::string_view::npos || point == 0 ? path : path.substr(0, path.size() - name.size() + point);
}

/// The FINGER of a file named FINGER_CAPTURE.ext, which is all before the last underscore; nothing for another name.
constexpr std::optional<std::string_view> finger_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  const std::size_t underscore = name.rfind('_');
  if (underscore == std::string_view::npos || underscore == 0) return std::nullopt;
  return name.substr(0, underscore);
}

}  // namespace ridgeq::io
