#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "ridgeq/nfiq2.hpp"

namespace ridgeq::nfiq2 {

Model find_model(const std::string& program, std::string_view edition) {
  namespace fs = std::filesystem;
  constexpr char kEmbedded[] = "nfiq2";
  constexpr char kFileName[] = "nist_plain_tir-ink.txt";
  constexpr char kInstalled[] = "/usr/local/nfiq2/share";

  const std::vector<std::string> built_in = Model::built_in_names();
  if (std::ranges::find(built_in, kEmbedded) != built_in.end()) return Model::open(kEmbedded, edition);

  std::error_code ignored;
  // The last is for a program that was found on the PATH, whose argv[0] names no folder.
  for (const fs::path& folder : {fs::path("."), fs::path(program).parent_path(), fs::path(kInstalled),
                                 fs::read_symlink("/proc/self/exe", ignored).parent_path()}) {
    if (fs::exists(folder / kFileName, ignored)) return Model::from_file(folder / kFileName, edition);
  }
  throw Error(fmt::format(
      "no model was given, and {} is not in this folder, the program's, or {}. Copy it and its .yaml there from the "
      "folder NFIQ2 of https://github.com/usnistgov/NFIQ2, or name a model with -m",
      kFileName, kInstalled));
}

}  // namespace ridgeq::nfiq2
