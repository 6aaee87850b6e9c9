#include "lab/evaluate/join.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <tuple>

#include "io/sample_name.hpp"
#include "io/text.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::evaluate {
namespace {

/// "./a//b.png" gives "gnp.b/a/": every part ends in a slash, so that only whole parts agree.
std::string backwards(std::string_view path) {
  std::string key;
  while (!path.empty()) {
    const std::string_view part = io::file_name_of(path);
    if (!part.empty() && part != "." && part != "..") key.append(part.rbegin(), part.rend()) += '/';
    path.remove_suffix(std::min(part.size() + 1, path.size()));
  }
  return key;
}

/// The keys that start with `text` or, if `whole`, equal it.
template <typename Key>
std::span<const Key> keys_with(std::span<const Key> keys, std::string_view text, bool whole = false) {
  const auto head = [&](const Key& key) {
    return std::string_view(key.backwards).substr(0, text.size() + (whole ? 1 : 0));
  };
  return {std::ranges::lower_bound(keys, text, {}, head), std::ranges::upper_bound(keys, text, {}, head)};
}

/// The STEM and the N of STEM-N, as `ridgeq prepare` names a file's fingers.
std::optional<std::pair<std::string_view, int>> split_finger(std::string_view stem) {
  const std::size_t dash = stem.rfind('-');
  int finger = 0;
  const char* end = stem.data() + stem.size();
  if (dash == std::string_view::npos || std::from_chars(stem.data() + dash + 1, end, finger).ptr != end) return {};
  return std::pair(stem.substr(0, dash), finger);
}

}  // namespace

std::string folder_name_of(const std::string& path) {
  return std::filesystem::absolute(path).lexically_normal().parent_path().filename();
}

FileIndex::FileIndex(const QualityTable& table) : table_(table) {
  const auto order = [&](const Key& key) { return std::tie(key.backwards, table.fingers[key.row]); };
  for (std::uint32_t row = 0; row < table.files.size(); ++row) by_path_.push_back({backwards(table.files[row]), row});
  std::ranges::sort(by_path_, {}, order);
  const auto repeats = std::unique(by_path_.begin(), by_path_.end(), [&](const Key& one, const Key& other) {
    if (order(one) != order(other)) return false;
    const double first = table.columns[0].values[one.row], second = table.columns[0].values[other.row];
    if (first == second || (std::isnan(first) && std::isnan(second))) return true;
    throw Error(
        fmt::format("{} gives \"{}\" two different scores; keep one, or tell them apart in a column \"model\" "
                    "or \"finger\"",
                    printable(table.path), printable(table.files[one.row])));
  });
  by_path_.erase(repeats, by_path_.end());
  for (const Key& key : by_path_) by_stem_.push_back({backwards(io::without_extension(table.files[key.row])), key.row});
  std::ranges::sort(by_stem_, {}, order);
}

bool FileIndex::has_folder(const std::string& name) const {
  const std::string part = '/' + backwards(name);
  return std::ranges::any_of(by_path_, [&](const Key& key) { return key.backwards.find(part) != std::string::npos; });
}

FileIndex::Found FileIndex::find(std::span<const Key> keys, std::string_view name, const Comparisons& set,
                                 const std::string& folder) const {
  // Narrow down by one more folder at a time, for as long as some path agrees.
  const std::string key = backwards(name);
  std::size_t agreed = 0;
  while (agreed < key.size()) {
    const std::size_t length = key.find('/', agreed) + 1;
    const auto narrowed = keys_with(keys, std::string_view(key).substr(0, length));
    if (narrowed.empty()) break;
    keys = narrowed;
    agreed = length;
  }
  if (agreed == 0) return {};

  const auto is_one_file = [&](std::span<const Key> rows) {
    return !rows.empty() && rows.front().backwards == rows.back().backwards &&
           std::ranges::adjacent_find(rows, {}, [&](const Key& k) { return table_.fingers[k.row]; }) == rows.end();
  };
  const std::string ending = key.substr(0, agreed);
  if (const auto exact = keys_with(keys, ending, true); is_one_file(exact)) return {exact};
  const bool folders_differ = agreed < key.size() && agreed == key.find('/') + 1;
  if (is_one_file(keys)) return {keys, folders_differ};
  if (const auto inside = keys_with(keys, ending + folder); is_one_file(inside)) return {inside, folders_differ};
  const auto is_below = [part = '/' + folder](const Key& k) { return k.backwards.find(part) != std::string::npos; };
  if (const auto first = std::ranges::find_if(keys, is_below); first != keys.end()) {
    const std::span below(first, std::find_if(keys.rbegin(), keys.rend(), is_below).base());
    if (is_one_file(below)) return {below, folders_differ};
  }
  if (folders_differ) return {};
  throw Error(fmt::format(
      "\"{}\" in {} fits several files in {}, such as \"{}\" and \"{}\"; write its folder in the comparisons, or put "
      "them in a folder with the same name as the images'",
      printable(name), printable(set.path), printable(table_.path), printable(table_.files[keys.front().row]),
      printable(table_.files[keys.back().row])));
}

std::vector<std::optional<std::uint32_t>> FileIndex::join(const Comparisons& set, Notes& notes) const {
  const std::string folder = backwards(folder_name_of(set.path));
  const QualityColumn& score = table_.columns[0];
  const auto merit = [&](const Key& key) { return std::fmax(score.sign * score.values[key.row], -HUGE_VAL); };
  std::vector<std::optional<std::uint32_t>> rows(set.samples.size());
  std::vector<std::uint32_t> claims(table_.files.size()), from_other_folders, of_several_fingers;
  for (std::uint32_t sample = 0; sample < rows.size(); ++sample) {
    const std::string_view name = set.samples[sample], stem = io::without_extension(name);
    Found found = find(by_path_, name, set, folder);
    if (found.rows.empty()) found = find(by_stem_, name, set, folder);
    if (found.rows.empty()) found = find(by_stem_, stem, set, folder);
    if (const auto parts = found.rows.empty() ? split_finger(stem) : std::nullopt) {
      const auto file = find(by_stem_, parts->first, set, folder).rows;
      const auto finger =
          std::ranges::find(file, parts->second, [&](const Key& k) { return std::max(table_.fingers[k.row], 1); });
      found = {{finger, finger == file.end() ? 0U : 1U}};
    }
    if (found.rows.empty()) continue;
    rows[sample] = std::ranges::min_element(found.rows, {}, merit)->row;
    ++claims[*rows[sample]];
    if (found.folders_differ) from_other_folders.push_back(sample);
    if (found.rows.size() > 1) of_several_fingers.push_back(sample);
  }

  // A copy in another folder stands for a file only if nothing else does.
  std::erase_if(from_other_folders, [&](std::uint32_t sample) {
    if (claims[*rows[sample]] > 1) rows[sample].reset();
    return !rows[sample];
  });
  const auto note = [&](const std::vector<std::uint32_t>& samples, std::string_view what) {
    if (samples.empty()) return;
    notes.push_back(printable(fmt::format("{} in {}: {} ({}, such as \"{}\" for \"{}\")", set.path, table_.path, what,
                                          samples.size(), table_.files[*rows[samples[0]]], set.samples[samples[0]])));
  };
  note(from_other_folders, "files are joined by name although their folders differ");
  note(of_several_fingers, "a file with several fingers has the quality of its worst, unless it is named STEM-N");
  return rows;
}

}  // namespace ridgeq::evaluate
