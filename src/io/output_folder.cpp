#include "io/output_folder.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>

#include "io/files.hpp"
#include "io/listing.hpp"
#include "io/paths.hpp"
#include "io/table.hpp"
#include "io/text.hpp"

namespace ridgeq::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLongestStem = 225;  // Of the 255 bytes that a name may have.

/// What a file really is, whatever links lead to it.
std::optional<std::pair<std::uint64_t, std::uint64_t>> identity_of(const fs::path& path) {
  struct stat status {};
  if (stat(path == "-" ? "/dev/stdin" : path.c_str(), &status) != 0 && lstat(path.c_str(), &status) != 0)
    return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

std::string stem_of(const std::string& input) {
  const std::string stem = input == "-" ? "stdin" : fs::path(input).stem().string();
  std::size_t length = std::min(stem.size(), kLongestStem);
  while (length > 1 && (stem[length] & 0xC0) == 0x80) --length;  // Not within a UTF-8 character.
  return stem.substr(0, length);
}

bool is_folder(const std::string& path) {
  std::error_code absent;
  return path != "-" && fs::is_directory(path, absent);
}

/// Absolute, and without dots or a last slash.
fs::path plain(const fs::path& path) { return (fs::absolute(path) / "").lexically_normal().parent_path(); }

fs::path real(const fs::path& path) {
  std::error_code unreadable;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path), unreadable);
  return plain(unreadable ? path : resolved);
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

/// The files and folders that the user named, in order.
std::vector<std::string> named_paths(const Inputs& inputs) {
  std::vector<std::string> paths = inputs.paths;
  for (const std::string& list : inputs.lists) {
    refuse_to_overwrite(inputs.output, list);
    for (ListReader reader(list); std::optional<std::string> path = reader.next();) paths.push_back(std::move(*path));
  }
  return paths;
}

/// The deepest folder that holds all the folders among `paths`.
fs::path common_folder(const std::vector<std::string>& paths) {
  fs::path common;
  for (const std::string& path : paths) {
    if (!is_folder(path)) continue;
    if (common.empty()) common = plain(path);
    while (!lies_in(plain(path), common)) common = common.parent_path();
  }
  return common;
}

}  // namespace

bool take_off(std::string_view& name, std::string_view ending) {
  if (!name.ends_with(ending)) return false;
  name.remove_suffix(ending.size());
  return true;
}

std::optional<int> take_number_off(std::string_view& name, std::string_view prefix) {
  constexpr std::size_t kMostDigits = 6;
  std::string_view rest = name.substr(0, name.find_last_not_of("0123456789") + 1);
  const std::string digits(name.substr(rest.size()));
  if (digits.empty() || digits.size() > kMostDigits || digits[0] == '0' || !take_off(rest, prefix)) return std::nullopt;
  name = rest;
  return std::stoi(digits);
}

std::vector<fs::path> Outputs::write(const std::vector<File>& files, const std::vector<std::string>& subjects) {
  std::vector<fs::path> paths;
  for (const File& file : files) {
    paths.emplace_back(stem_.native() + file.ending);
    if (!overwrite_) refuse_to_replace(paths.back(), command_);
  }
  if (!files.empty()) make_folder(stem_.parent_path());
  for (std::size_t i = 0; i < files.size(); ++i) write_file(paths[i], files[i].bytes);
  subjects_.insert(subjects.begin(), subjects.end());
  return paths;
}

void Outputs::remove_stale() const {
  for (const auto& [path, number] : earlier_) {
    const std::optional<Mark> mark = mark_of(path);
    const bool stale =
        mark ? mark->command == command_ && !subjects_.contains(mark->subject) : number <= unmarked_series_;
    std::error_code error;
    if (stale) fs::remove(path, error);
    if (error) throw Error(fmt::format("cannot remove {}: {}", printable(path.native()), cause_and_remedy(error)));
  }
}

OutputFolder::OutputFolder(fs::path folder, const Inputs& inputs, Naming naming, bool overwrite)
    : folder_(std::move(folder)), naming_(std::move(naming)), overwrite_(overwrite) {
  list(inputs);
  make_folder(folder_);
  for (const ListedInput& input : inputs_) {
    if (const auto identity = identity_of(input.path)) identities_.push_back(*identity);
  }
  std::ranges::sort(identities_);
}

void OutputFolder::list(const Inputs& inputs) {
  const std::vector<std::string> named = named_paths(inputs);
  const fs::path common = inputs.recursive ? common_folder(named) : fs::path();
  const fs::path out = real(folder_);
  for (const std::string& root : named) {
    std::vector<std::string> files = all_files({{root}, {}, inputs.recursive, inputs.output});
    if (!is_folder(root)) {
      inputs_.push_back({root, {}});
      continue;
    }
    const fs::path source = real(root);
    const fs::path base = inputs.recursive ? plain(root).lexically_relative(common) : fs::path();
    const bool holds_out = source != out && lies_in(out, source);
    const bool writes_in_place = plain(out / base) == source;
    for (std::string& file : files) {
      const fs::path below = fs::path(file).lexically_relative(root).parent_path();
      if (holds_out && lies_in(source / below, out)) continue;
      if (writes_in_place && is_own(file)) continue;
      const fs::path subfolder = (base / below).lexically_normal();
      inputs_.push_back({std::move(file), subfolder == "." ? fs::path() : subfolder});
    }
  }
}

bool OutputFolder::is_input(const fs::path& file) const {
  const auto identity = identity_of(file);
  return identity && std::ranges::binary_search(identities_, *identity);
}

bool OutputFolder::is_own(const fs::path& file) const {
  const std::optional<Mark> mark = mark_of(file);
  return mark && mark->command == naming_.command;
}

const OutputFolder::Index& OutputFolder::index_of(const fs::path& folder) {
  const auto [index, is_new] = indices_.try_emplace(folder);
  if (!is_new) return index->second;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    const std::string name = lower_case(entry.path().filename().native());
    if (const auto parts = naming_.split(name)) index->second.emplace(parts->first, entry.path());
  }
  return index->second;
}

Outputs OutputFolder::claim(const ListedInput& input) {
  const fs::path folder = folder_ / input.subfolder;
  const Index& index = index_of(folder);
  const auto is_free = [&](const std::string& stem) {
    // An input may be named as a further output of another stem would be.
    const std::string lower = lower_case(stem), first_name = lower + naming_.first_ending;
    const auto [first, last] = index.equal_range(lower);
    return naming_.split(first_name).value().first == lower &&
           std::none_of(first, last, [&](const auto& entry) { return is_input(entry.second); });
  };
  const std::string wanted = stem_of(input.path);
  std::string stem;
  for (int& count = claims_[lower_case((folder / wanted).native())];;) {
    stem = ++count == 1 ? wanted : fmt::format("{}~{}", wanted, count);
    const bool unclaimed = count == 1 || claims_.emplace(lower_case((folder / stem).native()), 1).second;
    if (unclaimed && is_free(stem)) break;
  }

  Outputs outputs;
  outputs.command_ = naming_.command;
  outputs.stem_ = folder / stem;
  outputs.overwrite_ = overwrite_;
  if (!overwrite_) refuse_to_replace(folder / (stem + naming_.first_ending), naming_.command);
  std::set<int> unmarked;
  for (auto [entry, last] = index.equal_range(lower_case(stem)); entry != last; ++entry) {
    const std::string name = entry->second.filename();
    const auto parts = naming_.split(name);
    if (!parts || parts->first != stem) continue;
    outputs.earlier_.push_back({entry->second, parts->second});
    if (overwrite_ && !mark_of(entry->second)) unmarked.insert(parts->second);
  }
  while (unmarked.contains(outputs.unmarked_series_ + 1)) ++outputs.unmarked_series_;
  return outputs;
}

}  // namespace ridgeq::io
