#include "lab/matching/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "io/comparison_columns.hpp"
#include "io/files.hpp"
#include "io/listing.hpp"
#include "io/sample_name.hpp"
#include "io/text.hpp"
#include "lab/dataset/captures.hpp"
#include "lab/dataset/fingers.hpp"

namespace ridgeq::match {
namespace {

namespace fs = std::filesystem;

Inputs inputs_in(const std::string& folder, const Options& options) {
  std::error_code unreadable;
  if (fs::directory_iterator(folder, unreadable); unreadable) {
    throw Error(fmt::format("cannot list {}: {}; give a folder of captures", printable(folder), unreadable.message()));
  }
  return {{folder}, {}, options.recursive, options.out};
}

std::vector<Schedule::ScheduledFile> captures_in(const std::string& folder, const Options& options,
                                                 std::vector<std::string>& notes) {
  std::vector<Schedule::ScheduledFile> files;
  for (std::string& path : dataset::list_captures(inputs_in(folder, options), options.threads, notes)) {
    const std::string name = fs::path(path).lexically_relative(folder);
    files.push_back({name, std::move(path), name});
  }
  return files;
}

/// Finds what a table of pairs means by a name: a file of the folder, with or without its extension, or a path.
class Finder {
 public:
  Finder(const std::string& folder, const Options& options) : folder_(folder) {
    for (const std::string& path : all_files(inputs_in(folder, options)))
      by_stem_.emplace(io::without_extension(fs::path(path).lexically_relative(folder).native()), path);
  }

  [[nodiscard]] std::string path_of(const std::string& name, const io::TableReader& table) const {
    std::error_code absent;
    if (fs::exists(folder_ / name, absent)) return folder_ / name;
    if (by_stem_.count(name) > 1)
      table.fail(fmt::format("several files are called {}; add the extension", printable(name)));
    if (const auto found = by_stem_.find(name); found != by_stem_.end()) return found->second;
    return fs::path(name).has_parent_path() && fs::exists(name, absent) ? name : (folder_ / name).string();
  }

  [[nodiscard]] std::string within(const std::string& path) const {
    return fs::absolute(path).lexically_normal().lexically_relative(fs::absolute(folder_).lexically_normal());
  }

 private:
  fs::path folder_;
  std::multimap<std::string, std::string> by_stem_;
};

}  // namespace

Schedule::Schedule(const Options& options, std::vector<std::string>& notes) {
  if (options.pairs.empty()) {
    pair_all(options, notes);
  } else {
    read_pairs(options);
  }
  if (listed_.empty() ||
      !std::ranges::all_of(listed_, [](const ScheduledPair& entry) { return entry.mated.has_value(); }))
    tell_fingers(options, notes);
}

void Schedule::tell_fingers(const Options& options, std::vector<std::string>& notes) {
  std::vector<std::string_view> paths;
  for (const ScheduledFile& file : files_) paths.push_back(file.in_folder);
  const dataset::Fingers fingers = dataset::tell_fingers(paths, options.subjects);
  for (std::size_t i = 0; i < files_.size(); ++i) files_[i].finger = fingers.numbers[i];
  if (!fingers.note.empty()) notes.push_back(fingers.note);
}

void Schedule::pair_all(const Options& options, std::vector<std::string>& notes) {
  files_ = captures_in(options.folder, options, notes);
  const std::size_t probes = files_.size();
  size_ = probes * (probes - 1) / 2;
  if (!options.references.empty()) {
    std::ranges::move(captures_in(options.references, options, notes), std::back_inserter(files_));
    for (ScheduledFile& file : files_) file.name = file.path;  // Both folders may hold the same name.
    first_reference_ = probes;
    size_ = probes * (files_.size() - probes);
  }
  if (size_ == 0) throw Error("there are no two captures to compare; -r also looks in sub-folders");
}

void Schedule::read_pairs(const Options& options) {
  io::TableReader table(options.pairs, {io::kProbeColumn, io::kReferenceColumn});
  const std::size_t probe = table.column(io::kProbeColumn);
  const std::size_t reference = table.column(io::kReferenceColumn);
  const std::optional<std::size_t> mated = table.find(io::kMatedColumn);

  std::vector<Finder> finders = {Finder(options.folder, options)};
  if (!options.references.empty()) finders.emplace_back(options.references, options);
  std::vector<std::map<std::string, std::uint32_t, std::less<>>> numbers(finders.size());
  const auto number_of = [&](std::size_t column, std::size_t folder) {
    const std::string_view name = table.text(column);
    if (const auto known = numbers[folder].find(name); known != numbers[folder].end()) return known->second;
    if (name.empty()) table.fail("the probe or the reference is empty; complete the row or remove it");
    files_.push_back({std::string(name), finders[folder].path_of(std::string(name), table)});
    files_.back().in_folder = finders[folder].within(files_.back().path);
    return numbers[folder][files_.back().name] = files_.size() - 1;
  };
  while (table.next()) {
    listed_.push_back(
        {number_of(probe, 0), number_of(reference, finders.size() - 1), mated ? table.flag(*mated) : std::nullopt});
  }
  size_ = listed_.size();
  if (size_ == 0)
    throw Error(fmt::format("{} has no pairs below its header; add a row for each", printable(options.pairs)));

  refuse_to_overwrite(options.out, options.pairs);
  for (const ScheduledFile& file : files_) refuse_to_overwrite(options.out, file.path);
}

std::vector<Schedule::ScheduledPair> Schedule::take(std::size_t count) {
  std::vector<ScheduledPair> entries;
  for (; entries.size() < count && taken_ < size_; ++taken_) {
    if (listed_.empty()) {
      if (++last_.reference == files_.size()) last_.reference = ++last_.probe + 1;
      last_.reference = std::max(last_.reference, first_reference_);
    }
    ScheduledPair& entry = entries.emplace_back(listed_.empty() ? last_ : listed_[taken_]);
    const auto probe = files_[entry.probe].finger;
    const auto reference = files_[entry.reference].finger;
    if (!entry.mated && probe && reference) entry.mated = *probe == *reference;
  }
  return entries;
}

}  // namespace ridgeq::match
