#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ridgeq/error.hpp"

namespace ridgeq::cli {

/// Throws Error if writing `output` would replace one of `inputs`, under any of its names.
inline void refuse_to_overwrite(const std::string& output, const std::vector<std::string>& inputs) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(output, absent)) return;
  for (const std::string& input : inputs) {
    if (std::filesystem::equivalent(output, input == "-" ? "/dev/stdin" : input, absent)) {
      throw Error(output + " is an input; choose another name for the output");
    }
  }
}

}  // namespace ridgeq::cli
