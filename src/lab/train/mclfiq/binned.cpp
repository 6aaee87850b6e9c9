#include "lab/train/mclfiq/binned.hpp"

#include <algorithm>
#include <numeric>

namespace ridgeq::train {
namespace {

/// Midway between neighbouring values, at most one for each quantile.
std::vector<float> thresholds_of(std::vector<float> values) {
  std::ranges::sort(values);
  std::vector<float> thresholds;
  std::size_t last_quantile = 0;
  for (std::size_t i = 1; i < values.size(); ++i) {
    const std::size_t quantile = i * Binned::kBins / values.size();
    if (values[i] == values[i - 1] || quantile == last_quantile) continue;
    last_quantile = quantile;
    const float middle = std::midpoint(values[i - 1], values[i]);
    thresholds.push_back(middle < values[i] ? middle : values[i - 1]);
  }
  return thresholds;
}

}  // namespace

Binned::Binned(std::span<const Example> examples) {
  std::vector<const Example*> measured;
  for (const Example& example : examples) {
    if (example.values.empty()) continue;
    measured.push_back(&example);
    targets.push_back(example.target);
  }
  if (measured.empty()) return;

  std::vector<float> values(measured.size());
  for (std::size_t measure = 0; measure < measured.front()->values.size(); ++measure) {
    std::ranges::transform(measured, values.begin(), [&](const Example* example) { return example->values[measure]; });
    const std::vector<float>& steps = thresholds.emplace_back(thresholds_of(values));
    std::ranges::transform(values, columns.emplace_back(values.size()).begin(), [&](float value) {
      return static_cast<std::uint8_t>(std::ranges::lower_bound(steps, value) - steps.begin());
    });
  }
}

}  // namespace ridgeq::train
