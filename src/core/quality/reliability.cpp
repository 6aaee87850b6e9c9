#include "core/quality/reliability.hpp"

#include "core/base/embedded.hpp"

#include "core/model/calibrated_network.hpp"

RIDGEQ_EMBEDDED(minutia_reliability)
RIDGEQ_EMBEDDED(first_minutia_reliability)

namespace ridgeq::quality {
namespace {

using namespace ridge;

/// Like a Gaussian of a third of `reach`, and 0 beyond it.
float bell(float squared_distance, float reach) {
  const float rest = std::max(0.F, 1 - squared_distance / (reach * reach));
  return rest * rest * rest;
}

/// Writes the mean features within `reach` cells, and how one-sided the confidence is.
float* describe_window(const RidgeMap& map, Vector at, float reach, float* feature) {
  const float per_weight = 4 / (kPi * reach * reach);
  const auto first = [&](float centre) { return std::max(static_cast<int>(centre - reach + 1), 0); };
  const auto last = [&](float centre, int size) { return std::min(static_cast<int>(centre + reach), size - 1); };
  BlockFeatures mean{};
  Vector lean;
  for (int y = first(at.y); y <= last(at.y, map.features.cells.height()); ++y) {
    for (int x = first(at.x); x <= last(at.x, map.features.cells.width()); ++x) {
      const Vector offset = Vector{static_cast<float>(x), static_cast<float>(y)} - at;
      const float weight = per_weight * bell(squared(offset), reach);
      add_weighted(mean, weight, map.features.cells(x, y));
      lean += weight * map.features.cells(x, y)[kConfidence] * offset;
    }
  }
  feature = std::copy_n(mean.begin(), kGrey, feature);
  *feature++ = mean[kGrey] - map.features.mean[kGrey];
  *feature++ = length(Vector{mean[kOrientationX], mean[kOrientationY]}) / (mean[kConfidence] + 0.02F);
  *feature++ = length(lean);
  return feature;
}

/// Writes how crowded it is, and by which way the others point. Flaws make minutiae in opposite pairs.
float* describe_neighbours(const RidgeMap& map, const PhaseSingularity& minutia, float* feature) {
  constexpr std::array kReaches{4.F, 7.F, 12.F, 22.F};
  for (const PhaseSingularity& other : map.minutiae) {
    const float distance = squared(other.at - minutia.at);
    if (&other == &minutia || distance > kReaches.back() * kReaches.back()) continue;
    const float agreement = dot(other.direction, minutia.direction);
    for (std::size_t i = 0; i < kReaches.size(); ++i) {
      const float weight = bell(distance, kReaches[i]) * ramp(other.confidence, 0.15F, 0.5F);
      feature[2 * i] += weight;
      feature[2 * i + 1] += weight * agreement;
    }
  }
  return feature + 2 * kReaches.size();
}

}  // namespace

std::vector<FeatureVector> feature_vectors_of(const RidgeMap& map, bool is_photo) {
  std::vector<FeatureVector> all;
  for (const PhaseSingularity& minutia : map.minutiae) {
    float* feature = all.emplace_back().data();
    for (const float reach : {2.8F, 7.F}) feature = describe_window(map, minutia.at, reach, feature);
    feature = describe_neighbours(map, minutia, feature);
    *feature++ = minutia.confidence;
    *feature++ = map.features.mean[kClarity];
    *feature++ = map.features.mean[kIrregularity];
    *feature = is_photo ? 1 : 0;
  }
  return all;
}

const nn::DenseNetwork& built_in_reliability(int edition) {
  static const std::array kNetworks{model::network_in(embedded::first_minutia_reliability(), FeatureVector().size()),
                                    model::network_in(embedded::minutia_reliability(), FeatureVector().size())};
  return kNetworks.at(edition - 1);
}

std::vector<Reliability> rate(const nn::DenseNetwork& network, std::span<const FeatureVector> features) {
  const nn::Tensor odds = network.run({features.begin(), features.end()});
  std::vector<Reliability> rated(features.size());
  for (int i = 0; i < odds.size().width; ++i)
    rated[i] = {nn::logistic(odds.at(i, 0)[0]), nn::logistic(odds.at(i, 0)[1])};
  return rated;
}

}  // namespace ridgeq::quality
