#include "core/contactless/prepare/enhancer.hpp"

#include "core/base/embedded.hpp"

#include "core/image/cells.hpp"
#include "core/model/calibrated_network.hpp"
#include "core/nn/dense.hpp"
#include "core/ridge/gabor.hpp"

RIDGEQ_EMBEDDED(enhancer)

namespace ridgeq::prepare {
namespace {

// The network's output for each cell, as training/enhancer.py teaches it. The true ridges' 16 heights come first.
enum EnhancerChannel : std::uint8_t { kDoubledX = 16, kDoubledY, kLogFrequency, kConfidenceOdds };

constexpr float kUsualWave = 2 * kPi * kCellPixels / 6;  // In radians a cell.
constexpr float kLeastConfidence = 0.1F;

}  // namespace

ridge::PhaseField read_ridges(EnhancerInput input) {
  static const nn::Network network = model::convolutions_in(embedded::enhancer());
  const nn::Tensor cells = network.run(std::move(input.cells));

  FloatPlane heights(cells.size() * kCellPixels, 0);
  ridge::PhaseField field(cells.size(), {});
  for (int y = 0; y < field.height(); ++y) {
    for (int x = 0; x < field.width(); ++x) {
      const float* cell = cells.at(x, y);
      const float confidence = input.finger(x, y) != 0 ? nn::logistic(cell[kConfidenceOdds]) : 0;
      if (confidence < kLeastConfidence) continue;
      for (int row = 0; row < kCellPixels; ++row)
        std::copy_n(cell + kCellPixels * row, kCellPixels, &heights(kCellPixels * x, kCellPixels * y + row));
      const float wave = std::min(kUsualWave * portable::exp(cell[kLogFrequency]), ridge::kFastestWave);
      field(x, y) = {wave * ridge::phasor(angle_of({cell[kDoubledX], cell[kDoubledY]}) / 2), {}, confidence};
    }
  }
  // The network's waves are better than any that the phase would give, so they are not tuned again.
  ridge::estimate_phase(heights, field);
  return field;
}

}  // namespace ridgeq::prepare
