#include "core/match/features.hpp"

#include <algorithm>
#include <span>

namespace ridgeq::match {
namespace {

// In ridge periods, which makes descriptors indifferent to the print's scale.
constexpr float kNeighbourRadius = 5.3F;
constexpr float kOrientationRadius = 6;
constexpr float kCrowdRadius = 5;

/// Points spread evenly over a disc, as a sunflower's seeds are.
template <int kCount>
std::array<Vector, kCount> disc_points(float radius) {
  constexpr float kGoldenAngle = 2.39996F;
  std::array<Vector, kCount> points;
  for (int i = 0; i < kCount; ++i) {
    const auto turn = static_cast<float>(i);
    points[i] = radius * std::sqrt((turn + 1) / kCount) * unit_at(kGoldenAngle * turn);
  }
  return points;
}

Duo quantised(Vector value) {
  return {static_cast<std::int16_t>(value.x * Duo::kOne), static_cast<std::int16_t>(value.y * Duo::kOne)};
}

/// Like a Gaussian, of a distance squared as a share of its reach squared.
float bell(float share) {
  const float rest = 0.5F * (1 - share + std::abs(1 - share));
  return rest * rest * rest;
}

/// As a cylinder code, but with directions summed as vectors: the two false minutiae of a broken ridge cancel.
void describe_neighbours(std::span<const PhaseSingularity> minutiae, int i, Features& features) {
  static const auto kPoints = disc_points<kNeighbourRows>(kNeighbourRadius);
  const PhaseSingularity& centre = minutiae[i];
  std::array<Vector, kNeighbourRows> sums{};
  float crowd = 0;
  for (const PhaseSingularity& other : minutiae) {
    const Vector at = 1 / features.period * conjugate(centre.direction) * (other.at - centre.at);
    if (&other == &centre || length(at) > kNeighbourRadius + 1.5F) continue;
    const Vector direction = conjugate(centre.direction) * other.direction;
    crowd += std::max(0.0F, direction.x) * bell(squared(at) / (kCrowdRadius * kCrowdRadius));
    const float reach = 1.7F + 0.12F * length(at);  // Distortion moves far neighbours more.
    const Vector vote = other.confidence / reach * direction;
    const float narrowness = 1 / (reach * reach);
    for (int p = 0; p < kNeighbourRows; ++p) sums[p] += bell(squared(at - kPoints[p]) * narrowness) * vote;
  }
  float energy = 0.2F;  // Keeps faint neighbours from counting as much as sure ones.
  for (const Vector sum : sums) energy += squared(sum);
  for (int p = 0; p < kNeighbourRows; ++p) features.descriptors(i, p) = quantised(1 / std::sqrt(energy) * sums[p]);
  features.minutiae(i, Features::worth) =
      std::sqrt((0.2F + centre.confidence * centre.confidence) / (1 + 0.6F * crowd));
}

void describe_orientation(const PhaseField& field, const PhaseSingularity& centre, int i, Features& features) {
  static const auto kPoints = disc_points<kOrientationRows>(kOrientationRadius);
  std::array<float, kOrientationRows> confidences{};
  for (int p = 0; p < kOrientationRows; ++p) {
    const RidgeCell cell = cell_at(field, centre.at + features.period * centre.direction * kPoints[p]);
    const Vector normal = conjugate(centre.direction) * unit(cell.wave);
    features.descriptors(i, kNeighbourRows + p) = quantised(cell.confidence * normal * normal);
    confidences[p] = cell.confidence;
  }
  for (int p = 0; p < kConfidenceRows; ++p)
    features.descriptors(i, kNeighbourRows + kOrientationRows + p) =
        quantised({confidences[2 * p], confidences[2 * p + 1]});
}

/// The smallest box around the cells with any confidence.
Box confident_box(const PhaseField& field) {
  int left = field.width(), top = field.height(), right = 0, bottom = 0;
  for (int y = 0; y < field.height(); ++y) {
    for (int x = 0; x < field.width(); ++x) {
      if (field(x, y).confidence == 0) continue;
      left = std::min(left, x);
      right = std::max(right, x + 1);
      top = std::min(top, y);
      bottom = y + 1;
    }
  }
  return {left, top, right - left, bottom - top};
}

PackedCell packed(const RidgeCell& cell) {
  return {static_cast<std::int8_t>(rounded(cell.wave.x * PackedCell::kWaveSteps)),
          static_cast<std::int8_t>(rounded(cell.wave.y * PackedCell::kWaveSteps)),
          static_cast<std::uint8_t>(rounded(angle_of(cell.response) * (128 / kPi))),
          static_cast<std::uint8_t>(cell.confidence * 255)};
}

void pack_cells(View<const RidgeCell> field, Features& features) {
  features.cells = {field.width, field.height, PackedCell{}};
  features.samples_across = (field.width + 1) / 2 + 2;
  features.samples = {features.samples_across * ((field.height + 1) / 2 + 2), 1, PackedCell{}};
  float waves = 0;
  float confidences = 0;
  for (int y = 0; y < field.height; ++y) {
    for (int x = 0; x < field.width; ++x) {
      const RidgeCell& cell = field(x, y);
      if (cell.confidence == 0) continue;
      features.cells(x, y) = packed(cell);
      if (x % 2 == 0 && y % 2 == 0) features.samples(y / 2 * features.samples_across + x / 2, 0) = features.cells(x, y);
      waves += cell.confidence * length(cell.wave);
      confidences += cell.confidence;
    }
  }
  features.period = 2 * kPi * confidences / waves;
}

}  // namespace

Features features_of(const RidgeMap& map) {
  const PhaseField& field = map.field;
  const auto minutiae = std::span(map.minutiae).first(std::min<std::size_t>(map.minutiae.size(), kMostMinutiae));
  if (minutiae.empty()) return {};

  Features features;
  const Box box = confident_box(field);
  pack_cells(field.view().crop(box), features);
  features.count = static_cast<int>(minutiae.size());
  features.minutiae = {features.count, Features::rows, 0};
  features.descriptors = {features.count, kDescriptorRows, Duo{}};
  for (int i = 0; i < features.count; ++i) {
    const PhaseSingularity& minutia = minutiae[i];
    features.minutiae(i, Features::x) = minutia.at.x - static_cast<float>(box.x);
    features.minutiae(i, Features::y) = minutia.at.y - static_cast<float>(box.y);
    features.minutiae(i, Features::direction_x) = minutia.direction.x;
    features.minutiae(i, Features::direction_y) = minutia.direction.y;
    features.minutiae(i, Features::confidence) = minutia.confidence;
    describe_neighbours(minutiae, i, features);
    describe_orientation(field, minutia, i, features);
  }
  return features;
}

}  // namespace ridgeq::match
