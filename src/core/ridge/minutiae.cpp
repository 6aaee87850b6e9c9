#include "core/ridge/minutiae.hpp"

#include <algorithm>
#include <optional>

namespace ridgeq::ridge {
namespace {

constexpr std::size_t kMostMinutiae = 400;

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
Vector singularity_of(const Square& cells, Vector wave) {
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
float confidence_of(const PhaseField& field, Vector at, float own) {
  constexpr std::array<Vector, 8> kRing = {{{3, 0}, {2, 2}, {0, 3}, {-2, 2}, {-3, 0}, {-2, -2}, {0, -3}, {2, -2}}};
  float mean = 0;
  float least = 1;
  for (const Vector offset : kRing) {
    const float confidence = cell_at(field, at + offset).confidence;
    mean += confidence / kRing.size();
    least = std::min(least, confidence);
  }
  return 0.4F * own + 0.4F * mean + 0.2F * least;
}

/// The extra line leaves the minutia along `direction`. It is dark where a ridge ends, and light where one forks.
bool is_ending(const PhaseField& field, Vector at, Vector direction) {
  float lightness = 0;
  for (const float distance : {-1.0F, 1.0F}) {
    const Vector point = at + distance * direction;
    const RidgeCell cell = cell_at(field, point);
    lightness +=
        distance * (cell.response * phasor(dot(cell.wave, point - position(rounded(point.x), rounded(point.y))))).x;
  }
  return lightness < 0;
}

std::optional<PhaseSingularity> minutia_in_square(const PhaseField& field, int x, int y) {
  Square cells = {field(x, y), field(x + 1, y), field(x + 1, y + 1), field(x, y + 1)};
  const float confidence = (cells[0].confidence + cells[1].confidence + cells[2].confidence + cells[3].confidence) / 4;
  if (confidence < kLeastConfidence / 2 || std::ranges::any_of(cells, is_blank)) return std::nullopt;
  for (int i = 1; i < 4; ++i) cells[i] = aligned(cells[i], cells[i - 1].wave);
  if (dot(cells[0].wave, cells[3].wave) < 0) return std::nullopt;  // A core or a delta.
  const float gained = winding(cells);
  if (std::abs(gained) < kPi) return std::nullopt;

  const Vector wave = 0.25F * (cells[0].wave + cells[1].wave + cells[2].wave + cells[3].wave);
  const Vector at = Vector{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} + singularity_of(cells, wave);
  const Vector direction = Vector{0, gained > 0 ? -1.0F : 1.0F} * unit(wave);
  return PhaseSingularity{at, direction, confidence_of(field, at, confidence), is_ending(field, at, direction)};
}

/// A scratch or a pore makes two opposite minutiae close together. They come in the order of their rows.
void doubt_twins(std::vector<PhaseSingularity>& minutiae) {
  for (auto one = minutiae.begin(); one != minutiae.end(); ++one) {
    for (auto other = one + 1; other != minutiae.end() && other->at.y < one->at.y + 4; ++other) {
      if (dot(one->direction, other->direction) > -0.5F) continue;
      const float apart = ramp(length(one->at - other->at), 0.8F, 2.3F);
      one->confidence *= apart;
      other->confidence *= apart;
    }
  }
}

}  // namespace

std::vector<PhaseSingularity> phase_singularities(const PhaseField& field) {
  std::vector<PhaseSingularity> found;
  for (int y = 1; y + 2 < field.height(); ++y) {
    for (int x = 1; x + 2 < field.width(); ++x) {
      if (const auto minutia = minutia_in_square(field, x, y)) found.push_back(*minutia);
    }
  }
  doubt_twins(found);
  std::erase_if(found, [](const PhaseSingularity& minutia) { return minutia.confidence < kLeastConfidence; });
  std::ranges::stable_sort(found, std::greater{}, &PhaseSingularity::confidence);
  found.resize(std::min(found.size(), kMostMinutiae));
  return found;
}

}  // namespace ridgeq::ridge
