#include <bit>
#include <cmath>
#include <tuple>

#include "methods/qmf/kernels.hpp"
#include "methods/qmf/sift.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/qmf/sift_keypoints.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::measures::qmf::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Adds the columns from `first` to before `last` where `upper` minus `lower` is beyond `least`, and the extreme of
/// its 3 by 3 pixels.
void find_peaks(const float* lower, const float* upper, std::ptrdiff_t stride, int first, int last, float least,
                std::vector<int>& columns) {
  const hn::CappedTag<float, 16> floats;
  for (int x = first; x < last; x += hn::Lanes(floats)) {
    const auto at = [&](std::ptrdiff_t offset) HWY_ATTR {
      return hn::Sub(hn::LoadU(floats, upper + x + offset), hn::LoadU(floats, lower + x + offset));
    };
    auto high = hn::Set(floats, least), low = hn::Neg(high);
    const auto meet = [&](auto... neighbours)
                          HWY_ATTR { ((high = hn::Max(high, neighbours), low = hn::Min(low, neighbours)), ...); };
    meet(at(-stride - 1), at(-stride), at(-stride + 1), at(-1), at(1), at(stride - 1), at(stride), at(stride + 1));
    const auto peaks = hn::And(hn::Or(hn::Ge(at(0), high), hn::Le(at(0), low)), hn::FirstN(floats, last - x));
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(floats, peaks, bits);
    for (unsigned left = bits[0] | bits[1] << 8; left != 0; left &= left - 1)
      columns.push_back(x + std::countr_zero(left));
  }
}

}  // namespace
}  // namespace ridgeq::measures::qmf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::measures::qmf {

HWY_EXPORT(find_peaks);

namespace {

constexpr int kLayers = ScaleSpace::kLayers;
constexpr std::size_t kOctaves = 3;
constexpr float kSensorSigma = 0.5F;
constexpr float kBaseSigma = 1.6F;
constexpr int kMargin = 5;
constexpr int kMostMoves = 5;
constexpr float kEdgeRatio = 10;

float sigma_of(float layer) { return kBaseSigma * std::exp2(layer / kLayers); }

Plane<float> blurred_further(View<const float> picture, float from, float to) {
  return blurred(picture, std::sqrt(to * to - from * from));
}

/// A place in an octave's differences of Gaussians.
struct KeypointPlace {
  const ScaleSpace::Octave& octave;
  int x;
  int y;
  int layer;

  float operator()(int dx, int dy, int ds) const {
    return octave[layer + ds + 1](x + dx, y + dy) - octave[layer + ds](x + dx, y + dy);
  }

  [[nodiscard]] bool is_inside() const {
    return layer >= 1 && layer <= kLayers && x >= kMargin && y >= kMargin && x < octave[0].width() - kMargin &&
           y < octave[0].height() - kMargin;
  }

  [[nodiscard]] bool tops_both_other_layers() const {
    const float value = (*this)(0, 0, 0);
    for (const int k : {4, 1, 3, 5, 7, 0, 2, 6, 8}) {  // The nearest are the likeliest to beat it.
      for (const int ds : {-1, 1}) {
        if (((*this)(k % 3 - 1, k / 3 - 1, ds) - value) * value > 0) return false;
      }
    }
    return true;
  }
};

/// Moves to the extremum of a quadratic fit, and gives it if it is strong and no edge.
std::optional<Keypoint> refined(KeypointPlace d, int octave, float contrast) {
  for (int move = 0; move < kMostMoves && d.is_inside(); ++move) {
    const float value = d(0, 0, 0);
    const float gx = (d(1, 0, 0) - d(-1, 0, 0)) / 2, xx = d(1, 0, 0) + d(-1, 0, 0) - 2 * value;
    const float gy = (d(0, 1, 0) - d(0, -1, 0)) / 2, yy = d(0, 1, 0) + d(0, -1, 0) - 2 * value;
    const float gs = (d(0, 0, 1) - d(0, 0, -1)) / 2, ss = d(0, 0, 1) + d(0, 0, -1) - 2 * value;
    const float xy = (d(1, 1, 0) - d(-1, 1, 0) - d(1, -1, 0) + d(-1, -1, 0)) / 4;
    const float xs = (d(1, 0, 1) - d(-1, 0, 1) - d(1, 0, -1) + d(-1, 0, -1)) / 4;
    const float ys = (d(0, 1, 1) - d(0, -1, 1) - d(0, 1, -1) + d(0, -1, -1)) / 4;

    // The Hessian's cofactors.
    const float cxx = yy * ss - ys * ys, cyy = xx * ss - xs * xs, css = xx * yy - xy * xy;
    const float cxy = xs * ys - xy * ss, cxs = xy * ys - xs * yy, cys = xy * xs - xx * ys;
    const float determinant = xx * cxx + xy * cxy + xs * cxs;
    const float dx = -(cxx * gx + cxy * gy + cxs * gs) / determinant;
    const float dy = -(cxy * gx + cyy * gy + cys * gs) / determinant;
    const float ds = -(cxs * gx + cys * gy + css * gs) / determinant;
    if (!(std::abs(dx) + std::abs(dy) + std::abs(ds) < 1e4F)) break;

    if (std::max({std::abs(dx), std::abs(dy), std::abs(ds)}) < 0.5F) {
      const bool is_weak = std::abs(value + (gx * dx + gy * dy + gs * ds) / 2) < contrast;
      const bool is_edge = (xx + yy) * (xx + yy) * kEdgeRatio >= (kEdgeRatio + 1) * (kEdgeRatio + 1) * css;
      if (is_weak || is_edge) break;
      const auto size = static_cast<float>(1 << octave);
      return Keypoint{size * (static_cast<float>(d.x) + dx), size * (static_cast<float>(d.y) + dy),
                      size * sigma_of(static_cast<float>(d.layer) + ds), octave, d.layer};
    }
    d.x += static_cast<int>(std::lround(dx));
    d.y += static_cast<int>(std::lround(dy));
    d.layer += static_cast<int>(std::lround(ds));
  }
  return std::nullopt;
}

}  // namespace

ScaleSpace::ScaleSpace(View<const float> picture) {
  Plane<float> base = blurred_further(picture, kSensorSigma, kBaseSigma);
  while (octaves_.size() < kOctaves && std::min(base.width(), base.height()) > 2 * kMargin) {
    Octave& octave = octaves_.emplace_back();
    octave[0] = std::move(base);
    for (std::size_t layer = 1; layer < octave.size(); ++layer) {
      const auto level = static_cast<float>(layer);
      octave[layer] = blurred_further(octave[layer - 1].view(), sigma_of(level - 1), sigma_of(level));
    }
    base = halved(octave[kLayers].view());
  }
}

std::vector<Keypoint> ScaleSpace::keypoints(float contrast) const {
  std::vector<Keypoint> found;
  std::vector<int> columns;
  for (int number = 0; number < std::ssize(octaves_); ++number) {
    const Octave& octave = octaves_[number];
    for (int y = kMargin; y < octave[0].height() - kMargin; ++y) {
      for (int layer = 1; layer <= kLayers; ++layer) {
        columns.clear();
        HWY_DYNAMIC_DISPATCH(find_peaks)
        (octave[layer].row(y), octave[layer + 1].row(y), octave[0].stride(), kMargin, octave[0].width() - kMargin,
         contrast / 2, columns);
        for (const int x : columns) {
          const KeypointPlace place{octave, x, y, layer};
          if (!place.tops_both_other_layers()) continue;
          if (const std::optional<Keypoint> point = refined(place, number, contrast)) found.push_back(*point);
        }
      }
    }
  }
  // Two peaks may move to the same place.
  const auto key = [](const Keypoint& point) { return std::tuple(point.y, point.x, point.scale); };
  std::ranges::sort(found, {}, key);
  const auto same = [&](const Keypoint& one, const Keypoint& other) { return key(one) == key(other); };
  found.erase(std::unique(found.begin(), found.end(), same), found.end());
  return found;
}

}  // namespace ridgeq::measures::qmf
#endif
