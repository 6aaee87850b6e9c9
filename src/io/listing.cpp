#include "io/listing.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include "io/files.hpp"
#include "io/paths.hpp"
#include "io/table.hpp"
#include "io/text.hpp"

namespace ridgeq {
namespace {

namespace fs = std::filesystem;

// Most XML beside images only describes them. A record names its root element at the start.
bool is_biometric_xml(const fs::path& file) {
  std::string start = io::start_of(file, 4096);
  std::erase(start, '\0');  // This leaves the ASCII of UTF-16.
  constexpr std::array kRoots{"<BIR", ":BIR", "NISTBiometricInformationExchangePackage", "fingerImageData"};
  return std::ranges::any_of(kRoots, [&](const char* root) { return start.find(root) != std::string::npos; });
}

// Folders also hold notes, tables and programs' droppings. Any other name may be an image, as content decides.
bool may_be_image(const fs::path& file) {
  static constexpr std::array<std::string_view, 20> kEndings{".txt",  ".csv", ".tsv", ".json", ".jsonl", ".md",  ".rqs",
                                                             ".html", ".log", ".ini", ".db",   ".yaml",  ".xyt", ".ncm",
                                                             ".xlsx", ".xmp", ".aae", ".mov",  ".mp4",   ".rqm"};
  const std::string ending = lower_case(file.extension().native());
  return ending == ".xml" ? is_biometric_xml(file) : std::ranges::count(kEndings, ending) == 0;
}

class Listing {
 public:
  explicit Listing(Inputs inputs, io::FileFilter filter = may_be_image)
      : inputs_(std::move(inputs)), filter_(filter), pending_(std::move(inputs_.paths)) {
    std::ranges::reverse(pending_);
    if (inputs_.output == "-" || !fs::is_regular_file(inputs_.output, ignored_)) inputs_.output.clear();
    for (const std::string& list : inputs_.lists) refuse_if_output(list);
  }

  std::optional<std::string> next() {
    while (!pending_.empty() || take_from_lists()) {
      std::string path = std::move(pending_.back());
      pending_.pop_back();
      if (path != "-" && open_folder(path)) continue;
      refuse_if_output(path);
      return path;
    }
    return std::nullopt;
  }

 private:
  bool take_from_lists() {
    for (; list_ || next_list_ < inputs_.lists.size(); list_.reset()) {
      if (!list_) list_ = std::make_unique<io::ListReader>(inputs_.lists[next_list_++]);
      if (std::optional<std::string> path = list_->next()) {
        pending_.push_back(std::move(*path));
        return true;
      }
    }
    return false;
  }

  // Links to folders are not followed from inside a folder, as they can form loops.
  bool is_wanted(const fs::directory_entry& entry) {
    if (entry.path().filename().native().starts_with('.')) return false;
    if (entry.is_directory(ignored_)) return inputs_.recursive && !entry.is_symlink(ignored_);
    return !entry.is_other(ignored_) && filter_(entry.path());
  }

  bool open_folder(const std::string& path) {
    std::error_code not_a_folder;
    const fs::directory_iterator entries(path, not_a_folder);
    if (not_a_folder) return false;
    const auto earlier = std::ssize(pending_);
    for (const fs::directory_entry& entry : entries) {
      if (is_wanted(entry)) pending_.push_back(entry.path());
    }
    std::sort(pending_.begin() + earlier, pending_.end(), std::greater());
    return true;
  }

  void refuse_if_output(const std::string& path) const {
    if (!inputs_.output.empty()) refuse_to_overwrite(inputs_.output, path);
  }

  Inputs inputs_;
  io::FileFilter filter_;
  std::vector<std::string> pending_;  // The next path is the last.
  std::unique_ptr<io::ListReader> list_;
  std::size_t next_list_ = 0;
  std::error_code ignored_;
};

}  // namespace

PathSource io::list_files_where(Inputs inputs, FileFilter filter) {
  return [listing = std::make_shared<Listing>(std::move(inputs), filter)] { return listing->next(); };
}

PathSource list_files(Inputs inputs) { return io::list_files_where(std::move(inputs), may_be_image); }

std::vector<std::string> all_files(Inputs inputs) {
  Listing listing(std::move(inputs));
  std::vector<std::string> paths;
  while (std::optional<std::string> path = listing.next()) paths.push_back(std::move(*path));
  return paths;
}

std::size_t count_files(const Inputs& inputs) {
  std::error_code absent;
  const auto can_be_read_twice = [&](const std::string& list) {
    return list != "-" && is_regular_file(fs::path(list), absent);
  };
  if (!std::ranges::all_of(inputs.lists, can_be_read_twice)) return 0;
  std::size_t count = 0;
  for (Listing listing(inputs); listing.next();) ++count;
  return count;
}

}  // namespace ridgeq
