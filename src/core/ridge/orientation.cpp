#include "core/ridge/orientation.hpp"

#include "core/image/filters.hpp"

namespace ridgeq::ridge {
namespace {

constexpr float kUsualWave = 2 * kPi * kCellSide / 9;
constexpr float kBlankContrast = 0.05F;
constexpr float kFaintEnergy = 3;

// In cells.
constexpr float kFineSigma = 1.8F;
constexpr float kCoarseSigma = 3.5F;

}  // namespace

// Each cell with any contrast has one vote, however strong its edges are. The votes are smoothed the more, the less
// the neighbours agree.
PhaseField orientation_field(const NormalisedPrint& print, const StructureTensor& tensor) {
  const auto weigh = [](float cosine, float sine, float contrast) {
    return ramp(contrast, kBlankContrast, 0.4F) / (length({cosine, sine}) + kFaintEnergy);
  };
  const FloatPlane weights = map_pixels(weigh, tensor.cosine, tensor.sine, print.contrast);
  const FloatPlane cosines = map_pixels(std::multiplies(), weights, tensor.cosine);
  const FloatPlane sines = map_pixels(std::multiplies(), weights, tensor.sine);
  const auto doubled_angle = [](float fine_x, float fine_y, float coarse_x, float coarse_y) {
    const float agreement = ramp(length({fine_x, fine_y}), 0.05F, 0.5F);
    return angle_of({mix(coarse_x, fine_x, agreement), mix(coarse_y, fine_y, agreement)});
  };
  const FloatPlane angles =
      map_pixels(doubled_angle, gaussian_blur(cosines, kFineSigma), gaussian_blur(sines, kFineSigma),
                 gaussian_blur(cosines, kCoarseSigma), gaussian_blur(sines, kCoarseSigma));
  const auto wave = [](float doubled, float contrast) {
    return RidgeCell{contrast > kBlankContrast ? kUsualWave * phasor(doubled / 2) : Vector(), {}, 0};
  };
  return map_pixels(wave, angles, print.contrast);
}

}  // namespace ridgeq::ridge
