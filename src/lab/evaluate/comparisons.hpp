#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lab/evaluate/names.hpp"
#include "ridgeq/lab/subjects.hpp"

namespace ridgeq::evaluate {

using Notes = std::vector<std::string>;

struct Pair {
  double score = 0;  ///< Higher is closer. Minus infinity where the matcher gave none.
  std::uint32_t probe = 0;
  std::uint32_t reference = 0;
};

struct Comparisons {
  std::string path;
  Names samples;
  std::vector<Pair> mated;            ///< By rising score.
  std::vector<Pair> non_mated;        ///< By rising score.
  std::vector<std::uint32_t> finger;  ///< Of each sample. A finger is what mated pairs connect.
  std::uint32_t fingers = 0;
  double sign = 1;  ///< -1 where the file holds distances, which `score` has negated.
};

/// Reads `probe,reference,score`, with `mated` given or taken from the names. Throws Error if no pair is mated.
Comparisons read_comparisons(const std::string& path, std::optional<bool> distance, std::optional<Subjects> subjects,
                             Notes& notes);

/// How many times each pair counts. By default, once.
class PairWeights {
 public:
  PairWeights() = default;

  /// Each sample serves as a reference so many times.
  static PairWeights as_references(std::span<const float> samples) { return {samples, true}; }

  /// Each sample's finger was drawn so many times.
  static PairWeights resampled(std::span<const float> samples) { return {samples, false}; }

  double operator()(std::uint32_t probe, std::uint32_t reference, bool mated) const {
    if (samples_.empty()) return 1;
    if (added_) return samples_[probe] + samples_[reference];
    return mated ? samples_[probe] : samples_[probe] * samples_[reference];
  }

 private:
  PairWeights(std::span<const float> samples, bool added) : samples_(samples), added_(added) {}

  std::span<const float> samples_;
  bool added_ = false;
};

}  // namespace ridgeq::evaluate
