#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace ridgeq::train {

/// Kingma and Ba's optimiser for one array of weights, at a rate that warms up and then falls along a cosine.
class Adam {
 public:
  Adam(std::size_t weights, float rate, int steps) : mean_(weights), square_(weights), rate_(rate), steps_(steps) {}

  void step(float* weights, const float* gradient) {
    const float done = static_cast<float>(++step_) / static_cast<float>(steps_);
    const float schedule = std::min(done / 0.03F, 1.F) * (1 + std::cos(std::numbers::pi_v<float> * done)) / 2;
    const float rate = rate_ * schedule * std::sqrt(1 - std::pow(kSquareMemory, static_cast<float>(step_)));
    for (std::size_t i = 0; i < mean_.size(); ++i) {
      // The tiny terms keep a dead unit's averages from becoming denormal, which is slow.
      mean_[i] += (1 - kMeanMemory) * (gradient[i] + 1e-20F - mean_[i]);
      square_[i] += (1 - kSquareMemory) * (gradient[i] * gradient[i] + 1e-16F - square_[i]);
      weights[i] -= rate * (mean_[i] / std::sqrt(square_[i]) + kDecay * weights[i]);
    }
  }

 private:
  static constexpr float kMeanMemory = 0.9F;
  static constexpr float kSquareMemory = 0.995F;
  static constexpr float kDecay = 0.01F;

  std::vector<float> mean_;
  std::vector<float> square_;
  float rate_;
  int steps_;
  int step_ = 0;
};

}  // namespace ridgeq::train
