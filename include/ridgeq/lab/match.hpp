#pragma once

#include <cstddef>

#include <string>
#include <vector>

#include "ridgeq/assess.hpp"
#include "ridgeq/export.h"
#include "ridgeq/lab/subjects.hpp"
#include "ridgeq/match.hpp"
#include "ridgeq/progress.hpp"
#include "ridgeq/segmenter.hpp"

namespace ridgeq::match {

struct Options {
  std::string folder;      ///< Of captures named FINGER_CAPTURE.ext. Each is compared with each other.
  std::string references;  ///< If given, each capture of `folder` is compared with each of this folder instead.
  std::string pairs;       ///< If given, a table whose columns `probe` and `reference` name the only pairs to compare.
  std::string out;         ///< For the table `probe,reference,mated,score`. Empty is standard output.
  bool recursive = false;
  std::optional<Subjects> subjects;
  bool segment = true;                            ///< Ignores a scanner print's residue.
  SegmentMethod method = SegmentMethod::context;  ///< By which that is found.
  AssessOptions capture;  ///< How to take the files: as photos or prints, and at what resolution.
  int threads = 0;        ///< 0 is every core. The output does not depend on it.
  Progress progress;
};

struct Summary {
  std::size_t files = 0;
  std::size_t comparisons = 0;
  std::vector<std::string> errors;  ///< One for each file that was not read. Its comparisons have no score.
  std::vector<std::string> notes;   ///< Of files without a finger, which score 0, and of names that tell no finger.
};

/// Compares captures of any kind and format. A file of several fingers gets the score of its best pair of fingers.
/// Throws Error where there is nothing to compare, and rather than overwrite an input.
RIDGEQ_API Summary compare_files(const Options& options);

}  // namespace ridgeq::match
