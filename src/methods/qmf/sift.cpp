#include "methods/qmf/sift.hpp"

#include <complex>
#include <numbers>

#include "methods/qmf/statistics.hpp"

namespace ridgeq::measures::qmf {
namespace {

using Vector = std::complex<float>;

constexpr float kTurn = 2 * std::numbers::pi_v<float>;
constexpr int kSamples = 16;  // A side of the descriptor, which has cells of 4 by 4.
constexpr float kCellInScales = 3;
constexpr float kLargestEntry = 0.2F;

constexpr double kContrastInRms = 0.06;  // Lowe's usual 3.4 grey levels, on a print of usual contrast.
constexpr std::size_t kMostDescribed = 24;

/// Gradients around a keypoint, at offsets that count in its scale.
class Surroundings {
 public:
  Surroundings(const ScaleSpace& space, const Keypoint& point)
      : layer_(space.layer_of(point)),
        centre_(std::ldexp(point.x, -point.octave) + 0.5F, std::ldexp(point.y, -point.octave) + 0.5F),
        scale_(std::ldexp(point.scale, -point.octave)) {}

  [[nodiscard]] Vector gradient(Vector offset) const {
    const Vector at = centre_ + scale_ * offset;
    const auto x = static_cast<int>(at.real()), y = static_cast<int>(at.imag());
    if (x < 1 || y < 1 || x + 1 >= layer_.width || y + 1 >= layer_.height) return {};
    return {layer_(x + 1, y) - layer_(x - 1, y), layer_(x, y + 1) - layer_(x, y - 1)};
  }

 private:
  View<const float> layer_;
  Vector centre_;
  float scale_;
};

/// Shares a gradient's weighted length between the two nearest bins of direction.
template <std::size_t kBins>
void vote(Vector gradient, float weight, std::array<float, kBins>& bins) {
  const float place = (std::arg(gradient) / kTurn + 1) * kBins, length = weight * std::sqrt(std::norm(gradient));
  const auto below = static_cast<std::size_t>(place);
  const float beyond = place - static_cast<float>(below);
  bins[below % kBins] += length * (1 - beyond);
  bins[(below + 1) % kBins] += length * beyond;
}

Vector main_direction(const Surroundings& around) {
  constexpr float kSigma = 1.5F;
  std::array<float, 36> bins{};
  for (int y = -5; y <= 5; ++y) {
    for (int x = -5; x <= 5; ++x) {
      const Vector offset = 0.6F * Vector(static_cast<float>(x), static_cast<float>(y));
      vote(around.gradient(offset), std::exp(-std::norm(offset) / (2 * kSigma * kSigma)), bins);
    }
  }
  std::array<float, 36> smooth{};
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    for (std::size_t k = 0; const float weight : {1, 4, 6, 4, 1}) smooth[bin] += weight * bins[(bin + 34 + k++) % 36];
  }
  return std::polar(1.F, kTurn * static_cast<float>(std::ranges::max_element(smooth) - smooth.begin()) / 36);
}

void normalise(std::array<float, 128>& entries) {
  const float length = std::sqrt(std::inner_product(entries.begin(), entries.end(), entries.begin(), 0.F));
  for (float& entry : entries) entry = length > 0 ? entry / length : 0;
}

}  // namespace

std::array<float, 128> descriptor_of(const ScaleSpace& space, const Keypoint& point) {
  const Surroundings around(space, point);
  const Vector direction = main_direction(around);
  std::array<float, 128> entries{};
  for (int row = 0; row < kSamples; ++row) {
    for (int column = 0; column < kSamples; ++column) {
      const Vector in_cells = Vector(static_cast<float>(column) - 7.5F, static_cast<float>(row) - 7.5F) / 4.F;
      std::array<float, 8> votes{};
      vote(around.gradient(kCellInScales * in_cells * direction) * std::conj(direction),
           std::exp(-std::norm(in_cells) / 8), votes);
      const auto share = [](float at, int cell) { return 1 - std::abs(at + 1.5F - static_cast<float>(cell)); };
      for (int y = std::max(row - 2, 0) / 4; y <= std::min((row + 2) / 4, 3); ++y) {
        for (int x = std::max(column - 2, 0) / 4; x <= std::min((column + 2) / 4, 3); ++x) {
          const float weight = share(in_cells.real(), x) * share(in_cells.imag(), y);
          for (int bin = 0; bin < 8; ++bin) entries[(4 * y + x) * 8 + bin] += weight * votes[bin];
        }
      }
    }
  }
  normalise(entries);
  for (float& entry : entries) entry = std::min(entry, kLargestEntry);
  normalise(entries);
  return entries;
}

std::array<double, 4> sift_features(InkedRegion& region) {
  const ScaleSpace space(region.greys());
  std::vector<Keypoint> points = space.keypoints(static_cast<float>(kContrastInRms * region.mean_rms()));
  std::erase_if(points,
                [&](const Keypoint& at) { return !region.contains(static_cast<int>(at.x), static_cast<int>(at.y)); });

  std::vector<double> scales, entries;
  for (const Keypoint& point : points) scales.push_back(point.scale);
  const std::size_t described = std::min(points.size(), kMostDescribed);
  for (std::size_t k = 0; k < described; ++k) {
    const std::array descriptor = descriptor_of(space, points[(2 * k + 1) * points.size() / (2 * described)]);
    entries.insert(entries.end(), descriptor.begin(), descriptor.end());
  }
  // The first coefficient of a matrix's orthonormal DCT is its mean times the root of its size.
  const auto count = static_cast<double>(points.size());
  return {count, mean_of(entries) * std::sqrt(128 * count), mean_of(scales), deviation_of(scales)};
}

}  // namespace ridgeq::measures::qmf
