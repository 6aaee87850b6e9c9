#include "lab/dataset/fingers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "io/sample_name.hpp"
#include "io/text.hpp"

namespace ridgeq::dataset {
namespace {

/// A bit for each level of folders, the nearest to the file lowest. The last stands for all further ones too.
using Levels = std::uint16_t;
constexpr int kLevels = 16;
constexpr Levels kAllLevels = 0xFFFF;

/// The folders of `path` at these levels, and then `name`.
std::string key_of(std::string_view path, Levels levels, std::string_view name) {
  std::string key(name);
  path.remove_suffix(io::file_name_of(path).size());
  for (int level = 0; !path.empty();) {
    path.remove_suffix(1);
    const std::string_view folder = io::file_name_of(path);
    path.remove_suffix(folder.size());
    if (folder.empty() || folder == ".") continue;
    if ((levels >> std::min(level++, kLevels - 1) & 1) != 0) key.append("/").append(folder);
  }
  return key;
}

/// Two different files that have one name, and the same folders at these levels.
std::optional<std::pair<std::string_view, std::string_view>> find_twins(std::span<const std::string_view> paths,
                                                                        Levels levels) {
  std::unordered_map<std::string, std::string_view> seen;
  for (const std::string_view path : paths) {
    if (!io::finger_of(path)) continue;
    const std::string_view first = seen.emplace(key_of(path, levels, io::file_name_of(path)), path).first->second;
    if (first != path && key_of(first, kAllLevels, {}) != key_of(path, kAllLevels, {})) return std::pair(first, path);
  }
  return std::nullopt;
}

/// A level that sets no two names apart, such as day1 and day2 below or above the people, is not part of a person.
Levels levels_of_people(std::span<const std::string_view> paths) {
  std::size_t depth = 0;
  for (const std::string_view path : paths)
    depth = std::max<std::size_t>(depth, std::ranges::count_if(path, [](char c) { return c == '/' || c == '\\'; }));
  Levels levels = kAllLevels;
  for (std::size_t level = 0; level < std::min<std::size_t>(depth, kLevels); ++level) {
    if (const auto fewer = static_cast<Levels>(levels & ~(1U << level)); !find_twins(paths, fewer)) levels = fewer;
  }
  return levels;
}

}  // namespace

Fingers tell_fingers(std::span<const std::string_view> paths, std::optional<Subjects> subjects) {
  Fingers fingers;
  Levels levels = subjects == Subjects::folders ? kAllLevels : 0;
  if (const auto twins = subjects ? std::nullopt : find_twins(paths, 0)) {
    levels = levels_of_people(paths);
    fingers.note = printable(fmt::format(
        "folders are taken for people, since {} and {} have one name; if they show one finger, give --subjects names",
        twins->first, twins->second));
  }
  std::unordered_map<std::string, std::uint32_t> known;
  for (const std::string_view path : paths) {
    std::optional<std::uint32_t>& number = fingers.numbers.emplace_back();
    if (const auto finger = io::finger_of(path))
      number = known.emplace(key_of(path, levels, *finger), known.size()).first->second;
  }
  return fingers;
}

}  // namespace ridgeq::dataset
