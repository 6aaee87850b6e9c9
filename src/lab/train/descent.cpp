#include "lab/train/descent.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ridgeq::train {

void descend(std::span<Parameters> parameters, int steps, const std::function<void(int step)>& add_gradients) {
  constexpr float kMeanMemory = 0.9F;
  constexpr float kSquareMemory = 0.995F;
  std::vector<std::vector<float>> means;
  for (const Parameters& group : parameters) means.emplace_back(group.weights.size());
  std::vector<std::vector<float>> squares = means;

  for (int step = 1; step <= steps; ++step) {
    add_gradients(step);
    const float done = static_cast<float>(step) / static_cast<float>(steps);
    const float schedule = std::min(done / 0.03F, 1.F) * (1 + std::cos(std::numbers::pi_v<float> * done)) / 2;
    for (std::size_t n = 0; n < parameters.size(); ++n) {
      auto& [weights, full_rate, decay, gradient] = parameters[n];
      const float rate = full_rate * schedule * std::sqrt(1 - std::pow(kSquareMemory, static_cast<float>(step)));
      for (std::size_t i = 0; i < weights.size(); ++i) {
        // The tiny terms keep a dead unit's averages from becoming denormal, which is slow.
        means[n][i] += (1 - kMeanMemory) * (gradient[i] + 1e-20F - means[n][i]);
        squares[n][i] += (1 - kSquareMemory) * (gradient[i] * gradient[i] + 1e-16F - squares[n][i]);
        weights[i] -= rate * (means[n][i] / std::sqrt(squares[n][i]) + decay * weights[i]);
      }
      std::ranges::fill(gradient, 0);
    }
  }
}

}  // namespace ridgeq::train
