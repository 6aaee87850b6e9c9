#include "measures/utility/skin.hpp"

#include "image/ridge_flow.hpp"
#include "ridges/texture.hpp"

namespace ridgeq::measures::utility {
namespace {

constexpr std::size_t kMostMinutiae = 400;  // A rolled print has half as many.

float irregularity(const ridges::RidgeField& field, int x, int y) {
  if (x + 1 == field.width() || y + 1 == field.height()) return 0;
  const ridges::RidgeCell& cell = field(x, y);
  const float right = phase_surplus(cell, aligned(field(x + 1, y), cell.wave), {1, 0});
  const float below = phase_surplus(cell, aligned(field(x, y + 1), cell.wave), {0, 1});
  return std::min(length(Vector{right, below}), 1.5F);
}

Plane<Traits> traits_of(const ridges::Texture& texture, const ridges::RidgeField& field) {
  const RidgeFlow flow = RidgeFlow::of(texture.pixels).smoothed(3);
  const cv::Mat1f skew = ridges::blurred(cell_means(texture.pixels.mul(texture.pixels).mul(texture.pixels)), 1.2);
  Plane<Traits> cells(field.width(), field.height(), Traits{});
  for (int y = 0; y < field.height(); ++y) {
    for (int x = 0; x < field.width(); ++x) {
      const ridges::RidgeCell& cell = field(x, y);
      if (is_blank(cell)) continue;
      const Vector doubled = 1 / squared(cell.wave) * (cell.wave * cell.wave);
      const float thickness = std::clamp(skew(y, x), -1.5F, 1.5F);
      cells(x, y) = {cell.trust,
                     length(cell.response),
                     std::min(texture.contrast(y, x), 1.5F),
                     thickness,
                     thickness * thickness,
                     dot(doubled, {flow.cosine(y, x), flow.sine(y, x)}) / (flow.energy(y, x) + 1),
                     std::sqrt(flow.energy(y, x) / 32),
                     irregularity(field, x, y),
                     length(cell.wave) / ridges::kCellSide,
                     texture.shading(y * kFlowCell + 2, x * kFlowCell + 2) / 255,
                     cell.trust * doubled.x,
                     cell.trust * doubled.y};
    }
  }
  return cells;
}

}  // namespace

Skin::Skin(Sample& sample) {
  if (sample.crop_box().width == 0 || sample.crop_box().height == 0) return;
  const ridges::Texture texture = ridges::texture_of(sample.crop());
  const ridges::RidgeField field = ridge_field(texture);
  cells = traits_of(texture, field);
  minutiae = spirals(field);
  minutiae.resize(std::min(minutiae.size(), kMostMinutiae));
  contrast = texture.typical;

  Traits sums{};
  for (int y = 0; y < cells.height(); ++y) {
    for (int x = 0; x < cells.width(); ++x) {
      const Traits& cell = cells(x, y);
      area += cell[kTrust];
      add_weighted(sums, cell[kTrust], cell);
      middle += cell[kTrust] * Vector{static_cast<float>(x), static_cast<float>(y)};
    }
  }
  if (area == 0) return;
  add_weighted(mean, 1 / area, sums);
  middle = 1 / area * middle;
}

}  // namespace ridgeq::measures::utility
