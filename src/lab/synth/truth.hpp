#pragma once

#include <string>

#include "lab/synth/population.hpp"

namespace ridgeq::synth {

/// As in the marks of the files that it writes.
inline constexpr char kCommand[] = "synth";

/// One sample's rows in each table of the ground truth, or the tables' headers.
struct TruthRows {
  std::string samples;
  std::string minutiae;
  std::string singular_points;
};

TruthRows truth_headers(Kind kind);

// These write the sample as `stem` under `folder`, with the pictures of its truth.
TruthRows write_sample(const std::filesystem::path& folder, const std::string& stem, const Finger& finger,
                       const PhotoSample& photo);
TruthRows write_sample(const std::filesystem::path& folder, const std::string& stem, const Finger& finger,
                       const PrintSample& print);

/// The subfolders of `truth` that hold a picture for each sample.
std::vector<std::string_view> truth_pictures(Kind kind);

}  // namespace ridgeq::synth
