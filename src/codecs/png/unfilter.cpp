// A pixel depends on its neighbours to the left and above, so no row can be restored in parallel; a diagonal can.
// Sixteen rows go through at once, one a lane, each a pixel behind the one above it.

#include <hwy/highway.h>

#include <vector>

#include "codecs/decoding.hpp"
#include "codecs/png/png.hpp"

namespace ridgeq::codecs::png {
namespace {

// Wider vectors would wait longer on each step, so the baseline target does.
namespace hn = hwy::HWY_NAMESPACE;
constexpr int kLanes = 16;
using Tag = hn::Full128<std::uint8_t>;
using Vector = hn::Vec<Tag>;
using Block = std::array<Vector, kLanes>;

HWY_INLINE Block interleaved(const Block& in) {
  Block out;
#pragma GCC unroll 8
  for (int i = 0; i < kLanes / 2; ++i) {
    out[2 * i] = hn::InterleaveLower(Tag(), in[i], in[i + kLanes / 2]);
    out[2 * i + 1] = hn::InterleaveUpper(Tag(), in[i], in[i + kLanes / 2]);
  }
  return out;
}

HWY_INLINE Block transposed(const Block& block) { return interleaved(interleaved(interleaved(interleaved(block)))); }

/// Paeth's predictor within eight bits: the corner, unless it is twice as far from one neighbour as from the other.
HWY_INLINE Vector paeth(Vector left, Vector up, Vector corner) {
  const Vector low = hn::Min(left, up);
  const Vector high = hn::Max(left, up);
  const Vector above_low = hn::SaturatedSub(corner, low);
  const Vector below_high = hn::SaturatedSub(high, corner);
  const auto at_most_half = [](Vector a, Vector b) { return hn::Min(a, hn::SaturatedSub(b, a)) == a; };
  return hn::IfThenElse(at_most_half(below_high, above_low), low,
                        hn::IfThenElse(at_most_half(above_low, below_high), high, corner));
}

HWY_INLINE Vector average(Vector left, Vector up) {
  return hn::AverageRound(left, up) - ((left ^ up) & hn::Set(Tag(), 1));
}

/// `rows` point at each lane's first sample. Row 0 of `out` is the one above the band; each has margins of two vectors.
void unfilter_band(const std::array<const std::uint8_t*, kLanes>& rows, Vector filters, View<std::uint8_t> out) {
  const Tag d;
  const auto is = [&](Filter filter) { return hn::VecFromMask(d, filters == hn::Set(d, filter)); };
  // With the other neighbours zeroed, Paeth's predictor is also that of None, Sub and Up.
  const Vector uses_corner = is(kPaeth);
  const Vector uses_left = uses_corner | is(kSub);
  const Vector uses_up = uses_corner | is(kUp);
  const auto averages = hn::MaskFromVec(is(kAverage));
  const bool any_averages = !hn::AllFalse(d, averages);

  Vector left = hn::Zero(d);
  Vector corner = hn::Zero(d);
  for (int x = 0; x < out.width + kLanes - 1; x += kLanes) {
    Block block;
    for (int lane = 0; lane < kLanes; ++lane) block[lane] = hn::LoadU(d, rows[lane] + x - lane);
    if (x == 0) {
      for (int lane = 0; lane < kLanes; ++lane) block[lane] = hn::IfThenZeroElse(hn::FirstN(d, lane), block[lane]);
    }
    block = transposed(block);
    const std::uint8_t* above = out.row(0) + x - (kLanes - 1);
    for (Vector& step : block) {
      const Vector up = hn::CombineShiftRightBytes<kLanes - 1>(d, left, hn::LoadU(d, above++));
      Vector prediction = paeth(left & uses_left, up & uses_up, corner & uses_corner);
      if (any_averages) prediction = hn::IfThenElse(averages, average(left, up), prediction);
      left = step = step + prediction;
      corner = up;
    }
    block = transposed(block);
    for (int lane = 0; lane < kLanes; ++lane) hn::StoreU(block[lane], d, out.row(lane + 1) + x - lane);
  }
}

}  // namespace

void unfilter(const std::uint8_t* rows, View<std::uint8_t> image) {
  constexpr int kMargin = 2 * kLanes;
  const std::ptrdiff_t stride = image.width + 2 * kMargin;
  std::vector<std::uint8_t> storage(stride * (kLanes + 1));
  const View<std::uint8_t> band{&storage[kMargin], image.width, kLanes + 1, stride};
  for (int top = 0; top < image.height; top += kLanes) {
    const int count = std::min(kLanes, image.height - top);
    std::array<const std::uint8_t*, kLanes> samples{};
    std::array<std::uint8_t, kLanes> filters{};
    for (int lane = 0; lane < kLanes; ++lane) {
      // Spare lanes go over the last row again.
      const std::uint8_t* row = rows + std::ptrdiff_t{image.width + 1} * (top + std::min(lane, count - 1));
      require(row[0] <= kPaeth, "an unknown PNG filter");
      filters[lane] = row[0];
      samples[lane] = row + 1 + std::max(0, lane - (count - 1));
    }
    unfilter_band(samples, hn::LoadU(Tag(), filters.data()), band);
    for (int y = 0; y < count; ++y) std::copy_n(band.row(y + 1), image.width, image.row(top + y));
    std::copy_n(band.row(kLanes), image.width, band.row(0));
  }
}

}  // namespace ridgeq::codecs::png
