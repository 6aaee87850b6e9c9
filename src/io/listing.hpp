#pragma once

#include <functional>
#include <optional>

#include "ridgeq/files.hpp"

namespace ridgeq {

/// Gives one path a call, then nothing.
using PathSource = std::function<std::optional<std::string>()>;

/// The files of `inputs` in order. A folder gives its image files, sorted by name. Lists are read as they are needed.
/// A path that cannot be read is passed on, so that its reader reports why.
PathSource list_files(Inputs inputs);

/// All that list_files() gives.
std::vector<std::string> all_files(Inputs inputs);

/// How many paths list_files() gives, or 0 where a list can be read only once.
std::size_t count_files(const Inputs& inputs);

}  // namespace ridgeq

namespace ridgeq::io {

using FileFilter = bool (*)(const std::filesystem::path& file);

/// As list_files(), but a folder gives the files that pass `filter` in place of its images.
PathSource list_files_where(Inputs inputs, FileFilter filter);

}  // namespace ridgeq::io
