#include "io/output_folder.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "io/paths.hpp"
#include "io/text.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLongestStem = 225;  // Of the 255 bytes that a name may have.

/// What a file really is, whatever links lead to it.
using Identity = std::pair<dev_t, ino_t>;

std::optional<Identity> identity_of(const char* path) {
  struct stat status {};
  if (stat(path, &status) != 0) return std::nullopt;
  return Identity(status.st_dev, status.st_ino);
}

std::string stem_of(const std::string& input) {
  const std::string stem = input == "-" ? "stdin" : fs::path(input).stem().string();
  std::size_t length = std::min(stem.size(), kLongestStem);
  while (length > 1 && (stem[length] & 0xC0) == 0x80) --length;  // Not within a UTF-8 character.
  return stem.substr(0, length);
}

}  // namespace

OutputFolder::OutputFolder(fs::path folder, std::span<const std::string> inputs, Naming naming)
    : folder_(std::move(folder)), naming_(naming) {
  if (make_folder(folder_)) return;

  std::vector<Identity> identities;
  for (const std::string& input : inputs) {
    if (const auto identity = identity_of(input == "-" ? "/dev/stdin" : input.c_str())) identities.push_back(*identity);
  }
  std::ranges::sort(identities);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    const std::string name = lower_case(entry.path().filename().native());
    if (!name.ends_with(".png") && !name.ends_with(".wsq")) continue;
    const std::optional<Identity> identity = identity_of(entry.path().c_str());
    if (identity && std::ranges::binary_search(identities, *identity)) inputs_inside_.insert(name);
  }
}

bool OutputFolder::could_hit_an_input(const std::string& stem) const {
  const auto input = inputs_inside_.lower_bound(stem + naming_.separator);
  return input != inputs_inside_.end() && input->starts_with(stem + naming_.separator);
}

std::string OutputFolder::claim(const std::string& input) {
  const std::string wanted = naming_.set_apart != nullptr ? naming_.set_apart(stem_of(input)) : stem_of(input);
  int& count = claims_[lower_case(wanted)];
  while (true) {
    const std::string stem = ++count == 1 ? wanted : fmt::format("{}~{}", wanted, count);
    const bool unclaimed = count == 1 || claims_.emplace(lower_case(stem), 1).second;
    if (unclaimed && !could_hit_an_input(lower_case(stem))) return folder_ / stem;
  }
}

}  // namespace ridgeq::io
