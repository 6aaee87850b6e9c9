#include "measures/utility/counts.hpp"

namespace ridgeq::measures::utility {
namespace {

// In cells.
constexpr float kCentralSigma = 22;
constexpr float kBestLink = 15;
constexpr float kLinkReach = 16;

float sureness(const ridges::Minutia& minutia) { return minutia.trust * minutia.trust; }

float link_weight(Vector offset) {
  const float off = (length(offset) - kBestLink) / kLinkReach;
  const float rest = std::max(0.F, 1 - off * off);
  return rest * rest;
}

}  // namespace

Counts count_minutiae(const Skin& skin, std::span<const Reliability> rated, Vector centre) {
  Counts counts;
  for (std::size_t i = 0; i < rated.size(); ++i) {
    const ridges::Minutia& minutia = skin.minutiae[i];
    counts.real += rated[i].real;
    counts.plain += rated[i].plain;
    counts.trusted += sureness(minutia);
    counts.doubtful += (1 - rated[i].real) * minutia.trust;
    counts.central += rated[i].real * std::exp(-squared(minutia.at - centre) / (2 * kCentralSigma * kCentralSigma));
    for (std::size_t j = 0; j < i; ++j) {
      const float weight = link_weight(skin.minutiae[j].at - minutia.at);
      counts.links += weight * rated[i].real * rated[j].real;
      counts.trusted_links += weight * sureness(minutia) * sureness(skin.minutiae[j]);
      counts.plain_links += weight * rated[i].plain * rated[j].plain;
    }
  }
  return counts;
}

float count_confirmed(const Skin& skin, GreyView print) {
  const std::vector<minutiae::Minutia> others = minutiae::extract_whole(print);
  float count = 0;
  for (const ridges::Minutia& minutia : skin.minutiae) {
    const Vector at = ridges::kCellSide * minutia.at + Vector{ridges::kCellCentre, ridges::kCellCentre};
    float nearest = HUGE_VALF;
    for (const minutiae::Minutia& other : others)
      nearest = std::min(nearest, squared(at - Vector{static_cast<float>(other.x), static_cast<float>(other.y)}));
    count += sureness(minutia) * (1 - ridges::ramp(std::sqrt(nearest), 8, 16));
  }
  return count;
}

}  // namespace ridgeq::measures::utility
