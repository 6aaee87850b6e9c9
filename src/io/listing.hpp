#pragma once

#include "ridgeq/files.hpp"

namespace ridgeq::io {

using FileFilter = bool (*)(const std::filesystem::path& file);

/// As list_files(), but a folder gives the files that pass `filter` in place of its images.
PathSource list_files_where(Inputs inputs, FileFilter filter);

}  // namespace ridgeq::io
