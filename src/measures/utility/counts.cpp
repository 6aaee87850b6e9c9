#include "measures/utility/counts.hpp"

namespace ridgeq::measures::utility {
namespace {

constexpr float kFullyPresent = 0.5F;  // Up to this trust a candidate fades in, so that its coming is no jump.

// In cells.
constexpr float kCentralSigma = 22;
constexpr float kBestLink = 15;
constexpr float kLinkReach = 16;

/// Extractors have a floor of contrast, in grey levels, however clear fainter ridges are.
float visibility(const Skin& skin, Vector at) {
  return ridges::ramp(skin.contrast * skin.cells(ridges::rounded(at.x), ridges::rounded(at.y))[kContrast], 3, 11);
}

float link_weight(Vector offset) {
  const float off = (length(offset) - kBestLink) / kLinkReach;
  const float rest = std::max(0.F, 1 - off * off);
  return rest * rest;
}

}  // namespace

Counts count_minutiae(const Skin& skin, std::span<const Reliability> rated, Vector centre) {
  struct Weights {
    float real, plain, trusted;
  };
  std::vector<Weights> earlier;
  Counts counts;
  for (std::size_t i = 0; i < rated.size(); ++i) {
    const auto& [at, direction, trust] = skin.minutiae[i];
    const float visible = visibility(skin, at);
    const float present = visible * ridges::ramp(trust, ridges::kLeastTrust, kFullyPresent);
    const Weights own{present * rated[i].real, present * rated[i].plain, visible * trust * trust};
    counts.real += own.real;
    counts.plain += own.plain;
    counts.trusted += own.trusted;
    counts.doubtful += (1 - rated[i].real) * trust;
    counts.central += own.real * std::exp(-squared(at - centre) / (2 * kCentralSigma * kCentralSigma));
    for (std::size_t j = 0; j < i; ++j) {
      const float weight = link_weight(skin.minutiae[j].at - at);
      counts.links += weight * own.real * earlier[j].real;
      counts.plain_links += weight * own.plain * earlier[j].plain;
      counts.trusted_links += weight * own.trusted * earlier[j].trusted;
    }
    earlier.push_back(own);
  }
  return counts;
}

}  // namespace ridgeq::measures::utility
