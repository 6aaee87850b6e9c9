#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/model/forest.hpp"

namespace ridgeq::model {

struct OpenCvForest {
  Forest forest;
  std::string md5;  ///< Of the file, in lower-case hexadecimal.
};

/// Random trees over `measures` variables, in the YAML of OpenCV 2, 3 or 4. The file is streamed, since it is forty
/// times the size of what it says. Throws Error if it is anything else, or if `expected_md5` is given and differs.
OpenCvForest read_opencv_forest(const std::filesystem::path& path, std::size_t measures, std::string_view expected_md5);

}  // namespace ridgeq::model
