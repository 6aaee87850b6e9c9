#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "command.hpp"

namespace ridgeq::cli {

/// Checks an option that names a table, a page or a model to write. After a slip such as `-o *.png`, it names a capture
/// that is not among the inputs. A .yaml file is the forest behind an NFIQ 2 model, which the user never names.
inline std::string check_output_name(const std::string& path) {
  static const std::set<std::string> kTaken{".an2", ".avif", ".bmp", ".eft", ".fir",  ".heic", ".heif", ".j2k",
                                            ".jp2", ".jpeg", ".jpg", ".pam", ".pbm",  ".pgm",  ".png",  ".ppm",
                                            ".raw", ".tif",  ".wsq", ".xyt", ".tiff", ".y4m",  ".yaml", ".fmr"};
  if (!kTaken.contains(CLI::ignore_case(std::filesystem::path(path).extension()))) return {};
  return path + " is named like an input; give the output another ending";
}

}  // namespace ridgeq::cli
