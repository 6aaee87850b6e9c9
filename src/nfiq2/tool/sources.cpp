#include "nfiq2/tool/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "io/lines.hpp"
#include "io/listing.hpp"
#include "io/paths.hpp"
#include "io/text.hpp"

namespace ridgeq::nfiq2 {
namespace {

namespace fs = std::filesystem;

void warn(const Options& options, std::string_view problem) {
  if (options.warn) options.warn(problem);
}

class Walk {
 public:
  explicit Walk(const Options& options) : options_(options), paths_(options.paths) {
    const auto is_file = [](const std::string& path) { return !is_folder(path); };
    files_ = std::stable_partition(paths_.begin(), paths_.end(), is_file) - paths_.begin();
  }

  std::optional<std::string> operator()() {
    if (next_ < files_) return paths_[next_++];
    while (!open_.empty() || next_ < paths_.size()) {
      if (open_.empty()) {
        enter(paths_[next_++]);
      } else if (open_.back().entries == fs::directory_iterator()) {
        open_.pop_back();
      } else if (std::optional<std::string> path = take_entry()) {
        return path;
      }
    }
    return std::nullopt;
  }

 private:
  struct Folder {
    std::string path;
    fs::directory_iterator entries;
  };

  void enter(std::string path) {
    std::error_code error;
    const auto is_same = [&](const Folder& above) { return fs::equivalent(above.path + '/', path, error); };
    if (std::ranges::any_of(open_, is_same)) return;  // A link back up.
    fs::directory_iterator entries(path, error);
    if (error)
      warn(options_, fmt::format("cannot read the folder {}: {}", printable(path), io::cause_and_remedy(error)));
    if (path.ends_with('/')) path.pop_back();
    open_.push_back({std::move(path), std::move(entries)});
  }

  std::optional<std::string> take_entry() {
    Folder& folder = open_.back();
    const fs::directory_entry entry = *folder.entries;
    const std::string name = entry.path().filename();
    const std::string path = folder.path + '/' + name;
    std::error_code error;
    if (folder.entries.increment(error); error) {
      warn(options_, fmt::format("cannot read all of {}: {}", printable(folder.path), io::cause_and_remedy(error)));
      folder.entries = {};
    }
    // Pipes and devices would block, and the last is our own unfinished output.
    if (entry.is_other(error) || (name.starts_with(".ridgeq-") && name.ends_with(".part"))) return std::nullopt;
    if (!entry.is_directory(error) || (options_.recursive && is_record_store(path))) return path;
    if (options_.recursive) enter(path);
    return std::nullopt;
  }

  const Options& options_;
  std::vector<std::string> paths_;
  std::size_t files_ = 0;
  std::size_t next_ = 0;
  std::vector<Folder> open_;
};

}  // namespace

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_record_store(const std::string& path) {
  std::error_code ignored;
  return fs::exists(fs::path(path) / ".rscontrol.prop", ignored) && !path.empty();
}

PathSource files_and_folders(const Options& options) { return Walk(options); }

PathSource listed_files(const Options& options) {
  return [&options, next = std::size_t{0},
          lines = std::shared_ptr<io::LineReader>()]() mutable -> std::optional<std::string> {
    while (lines || next < options.lists.size()) {
      try {
        if (!lines) lines = std::make_shared<io::LineReader>(options.lists[next++]);
        if (const std::optional<std::string_view> line = lines->next()) return std::string(*line);
      } catch (const Error& error) {
        warn(options, error.what());
      }
      lines.reset();
    }
    return std::nullopt;
  };
}

}  // namespace ridgeq::nfiq2
