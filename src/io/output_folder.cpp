#include "io/output_folder.hpp"

#include <fmt/format.h>

#include "io/text.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::io {

namespace fs = std::filesystem;

OutputFolder::OutputFolder(fs::path folder, std::span<const std::string> inputs, char separator)
    : folder_(std::move(folder)), separator_(separator) {
  std::error_code error;
  if (fs::create_directories(folder_, error)) return;
  if (error) throw Error(fmt::format("cannot create the folder {}: {}", folder_.string(), error.message()));

  // By where they really are, since either side may be a link.
  std::set<fs::path> real_inputs;
  for (const std::string& input : inputs) real_inputs.insert(fs::canonical(input, error));
  real_inputs.erase(fs::path());
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    const std::string name = lower_case(entry.path().filename().native());
    if ((name.ends_with(".png") || name.ends_with(".wsq")) && real_inputs.contains(fs::canonical(entry, error))) {
      inputs_inside_.insert(name);
    }
  }
}

bool OutputFolder::could_hit_an_input(const std::string& stem) const {
  const auto input = inputs_inside_.lower_bound(stem + separator_);
  return input != inputs_inside_.end() && input->starts_with(stem + separator_);
}

std::string OutputFolder::claim(const std::string& input) {
  const std::string wanted = input == "-" ? "stdin" : fs::path(input).stem().string();
  int& count = claims_[lower_case(wanted)];
  while (true) {
    const std::string stem = ++count == 1 ? wanted : fmt::format("{}~{}", wanted, count);
    const bool unclaimed = count == 1 || claims_.emplace(lower_case(stem), 1).second;
    if (unclaimed && !could_hit_an_input(lower_case(stem))) return folder_ / stem;
  }
}

}  // namespace ridgeq::io
