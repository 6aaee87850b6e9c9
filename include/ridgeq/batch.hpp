#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "ridgeq/assess.hpp"
#include "ridgeq/export.h"
#include "ridgeq/files.hpp"
#include "ridgeq/progress.hpp"

namespace ridgeq {

struct BatchOptions {
  Inputs inputs;
  AssessOptions assess;
  int threads = 0;  ///< 0 is every core.
  Progress progress;
  bool overwrite = false;          ///< Lets a job that writes into a folder replace files that it did not write.
  std::filesystem::path manifest;  ///< If given, such a job lists its files there: `file,finger,position,output`.
};

/// Gets each file's path and assessments, on one thread at a time, in the order of the input.
using BatchSink = std::function<void(const std::string& path, std::vector<Assessment> assessments)>;

// Batches work in parallel, with few images in memory at a time. A bad file gets its assessment, with the reason, and
// the batch goes on. Output that cannot be written throws Error.

RIDGEQ_API void assess_files(const BatchOptions& options, const Model& model, const BatchSink& sink);

/// As assess_files(), through prepare_prints().
RIDGEQ_API void prepare_files(const BatchOptions& options, const BatchSink& sink);

// These name what they write after the input's STEM, or STEM~2, STEM~3, ... where that would hit an input or an earlier
// input's results. With Inputs::recursive, they keep the inputs' sub-folders. They replace and remove only their own
// earlier files, which they know by a mark inside. `sink` gets prints only if AssessOptions::keep_print is set.

/// As assess_files(), and writes the picture of explain() to `folder` as STEM-explained.png.
RIDGEQ_API void explain_files(const BatchOptions& options, const Model& model, const std::filesystem::path& folder,
                              const BatchSink& sink);

struct PrintFiles {
  std::filesystem::path folder;
  bool wsq = false;    ///< Else PNG.
  bool masks = false;  ///< Also STEM-N-mask.png: the finger in white, in the upright input's pixels.
};

/// As prepare_files(), and writes finger N as STEM-N.png or STEM-N.wsq.
RIDGEQ_API void write_prints(const BatchOptions& options, const PrintFiles& files, const BatchSink& sink);

}  // namespace ridgeq
