#include "ridges/spirals.hpp"

#include <algorithm>
#include <optional>

namespace ridgeq::ridges {
namespace {

/// Four neighbouring cells, clockwise as displayed.
using Square = std::array<RidgeCell, 4>;
constexpr std::array<Vector, 4> kCorners = {{{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}}};

/// The phase gained on the way around: 0, or a whole turn either way.
float winding(const Square& cells) {
  float gained = 0;
  for (int i = 0; i < 4; ++i) {
    const RidgeCell& next = cells[(i + 1) % 4];
    const Vector side = kCorners[(i + 1) % 4] - kCorners[i];
    gained += 0.5F * dot(cells[i].wave + next.wave, side) + phase_surplus(cells[i], next, side);
  }
  return gained;
}

/// Where the response vanishes, from the square's centre: the zero of a plane through it, once the wave is taken out.
Vector eye_of(const Square& cells, Vector wave) {
  Vector mean, across, down;
  for (int i = 0; i < 4; ++i) {
    const Vector slow = cells[i].response * phasor(-dot(wave, kCorners[i]));
    mean += 0.25F * slow;
    across += kCorners[i].x * slow;
    down += kCorners[i].y * slow;
  }
  const float area = cross(across, down);
  const auto within = [&](float moment) { return std::clamp(moment * area / (area * area + 1e-12F), -0.5F, 0.5F); };
  return {within(cross(down, mean)), within(cross(mean, across))};
}

/// A true minutia weakens the response at its own place, so the ridges around it count too.
float trust_of(const RidgeField& field, Vector at, float own) {
  constexpr std::array<Vector, 8> kRing = {{{3, 0}, {2, 2}, {0, 3}, {-2, 2}, {-3, 0}, {-2, -2}, {0, -3}, {2, -2}}};
  float mean = 0;
  float least = 1;
  for (const Vector offset : kRing) {
    const float trust = cell_at(field, at + offset).trust;
    mean += trust / kRing.size();
    least = std::min(least, trust);
  }
  return 0.4F * own + 0.4F * mean + 0.2F * least;
}

std::optional<Minutia> spiral_in_square(const RidgeField& field, int x, int y) {
  Square cells = {field(x, y), field(x + 1, y), field(x + 1, y + 1), field(x, y + 1)};
  const float trust = (cells[0].trust + cells[1].trust + cells[2].trust + cells[3].trust) / 4;
  if (trust < kLeastTrust / 2 || std::ranges::any_of(cells, is_blank)) return std::nullopt;
  for (int i = 1; i < 4; ++i) cells[i] = aligned(cells[i], cells[i - 1].wave);
  if (dot(cells[0].wave, cells[3].wave) < 0) return std::nullopt;  // A core or a delta.
  const float gained = winding(cells);
  if (std::abs(gained) < kPi) return std::nullopt;

  const Vector wave = 0.25F * (cells[0].wave + cells[1].wave + cells[2].wave + cells[3].wave);
  const Vector at = Vector{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} + eye_of(cells, wave);
  return Minutia{at, Vector{0, gained > 0 ? -1.0F : 1.0F} * unit(wave), trust_of(field, at, trust)};
}

/// A scratch or a pore makes two opposite minutiae close together. They come in the order of their rows.
void distrust_twins(std::vector<Minutia>& minutiae) {
  for (auto one = minutiae.begin(); one != minutiae.end(); ++one) {
    for (auto other = one + 1; other != minutiae.end() && other->at.y < one->at.y + 4; ++other) {
      if (dot(one->direction, other->direction) > -0.5F) continue;
      const float apart = ramp(length(one->at - other->at), 0.8F, 2.3F);
      one->trust *= apart;
      other->trust *= apart;
    }
  }
}

}  // namespace

std::vector<Minutia> spirals(const RidgeField& field) {
  std::vector<Minutia> found;
  for (int y = 1; y + 2 < field.height(); ++y) {
    for (int x = 1; x + 2 < field.width(); ++x) {
      if (const auto minutia = spiral_in_square(field, x, y)) found.push_back(*minutia);
    }
  }
  distrust_twins(found);
  std::erase_if(found, [](const Minutia& minutia) { return minutia.trust < kLeastTrust; });
  std::ranges::stable_sort(found, std::greater{}, &Minutia::trust);
  return found;
}

}  // namespace ridgeq::ridges
