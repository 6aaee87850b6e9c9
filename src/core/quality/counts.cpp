#include "core/quality/counts.hpp"

namespace ridgeq::quality {
namespace {

using namespace ridge;

constexpr float kFullyPresent = 0.5F;  // Up to this confidence a candidate fades in, so that its coming is no jump.

// In cells.
constexpr float kCentralSigma = 22;
constexpr float kBestLink = 15;
constexpr float kLinkReach = 16;

/// Extractors have a floor of contrast, in grey levels, however clear fainter ridges are.
float visibility(const RidgeMap& map, Vector at) {
  return ramp(map.contrast * map.features.cells(rounded(at.x), rounded(at.y))[kContrast], 3, 11);
}

float link_weight(Vector offset) {
  const float off = (length(offset) - kBestLink) / kLinkReach;
  const float rest = std::max(0.F, 1 - off * off);
  return rest * rest;
}

}  // namespace

Counts count_minutiae(const RidgeMap& map, std::span<const Reliability> rated, Vector centre) {
  struct Chances {
    float real, plain, confident;
  };
  std::vector<Chances> earlier;
  Counts counts;
  for (std::size_t i = 0; i < rated.size(); ++i) {
    const auto& [at, direction, confidence, is_ending] = map.minutiae[i];
    const float visible = visibility(map, at);
    const float present = visible * ramp(confidence, kLeastConfidence, kFullyPresent);
    const Chances own{present * rated[i].real, present * rated[i].plain, visible * confidence * confidence};
    counts.real += own.real;
    counts.plain += own.plain;
    counts.confident += own.confident;
    counts.doubtful += (1 - rated[i].real) * confidence;
    counts.central += own.real * portable::exp(-squared(at - centre) / (2 * kCentralSigma * kCentralSigma));
    for (std::size_t j = 0; j < i; ++j) {
      const float weight = link_weight(map.minutiae[j].at - at);
      counts.links += weight * own.real * earlier[j].real;
      counts.plain_links += weight * own.plain * earlier[j].plain;
      counts.confident_links += weight * own.confident * earlier[j].confident;
    }
    earlier.push_back(own);
  }
  return counts;
}

}  // namespace ridgeq::quality
