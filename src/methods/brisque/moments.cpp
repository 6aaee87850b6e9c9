#include "methods/brisque/moments.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "methods/brisque/moments.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::measures::brisque::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> kFloats;
using Floats = hn::Vec<hn::ScalableTag<float>>;
constexpr int kLanes = hn::MaxLanes(kFloats);
constexpr int kReach = 3;
constexpr int kWindow = 2 * kReach + 1;
constexpr int kRowsAtOnce = 16;

/// A Gaussian of deviation 7/6 in 4096ths. A flat area's mean is then exact, and gives 0 and not rounding noise, whose
/// signs would be counted.
template <typename Tap>
HWY_INLINE Floats smoothed(const Tap& tap) {
  const auto both = [&](int offset, float weight) HWY_ATTR {
    return hn::Mul(hn::Add(tap(-offset), tap(offset)), hn::Set(kFloats, weight / 4096));
  };
  return hn::Add(hn::Add(both(0, 702), both(1, 972)), hn::Add(both(2, 323), both(3, 51)));
}

/// Gives the rows of the normalised luminance from the top, keeping only those that the window needs.
class Normaliser {
 public:
  explicit Normaliser(GreyView picture)
      : picture_(picture), greys_(picture.width, kWindow, 0), columns_(picture.width + 2 * kReach + kLanes, 2, 0) {}

  void next_row(float* out) {
    const int width = picture_.width;
    for (; loaded_ <= std::min(y_ + kReach, picture_.height - 1); ++loaded_) load(loaded_);
    std::array<const float*, kWindow> rows{};
    for (int tap = 0; tap < kWindow; ++tap)
      rows[tap] = greys_.row(std::clamp(y_ + tap - kReach, 0, picture_.height - 1) % kWindow);
    ++y_;

    float* means = columns_.row(0) + kReach;
    float* squares = columns_.row(1) + kReach;
    for (int x = 0; x < width; x += kLanes) {
      const auto grey = [&](int dy) HWY_ATTR { return hn::Load(kFloats, rows[kReach + dy] + x); };
      hn::StoreU(smoothed(grey), kFloats, means + x);
      hn::StoreU(smoothed([&](int dy) HWY_ATTR { return hn::Mul(grey(dy), grey(dy)); }), kFloats, squares + x);
    }
    for (float* row : {means, squares}) {
      std::fill_n(row - kReach, kReach, row[0]);
      std::fill_n(row + width, kReach, row[width - 1]);
    }
    for (int x = 0; x < width; x += kLanes) {
      const Floats mean = smoothed([&](int dx) HWY_ATTR { return hn::LoadU(kFloats, means + x + dx); });
      const Floats square = smoothed([&](int dx) HWY_ATTR { return hn::LoadU(kFloats, squares + x + dx); });
      const Floats deviation = hn::Sqrt(hn::Abs(hn::Sub(square, hn::Mul(mean, mean))));
      const Floats value =
          hn::Div(hn::Sub(hn::Load(kFloats, rows[kReach] + x), mean), hn::Add(deviation, hn::Set(kFloats, 1)));
      hn::Store(hn::IfThenElseZero(hn::FirstN(kFloats, width - x), value), kFloats, out + x);
    }
  }

 private:
  /// Around mid-grey, which keeps the squares small enough for floats.
  void load(int y) {
    const hn::Rebind<std::uint8_t, decltype(kFloats)> bytes;
    const hn::RebindToSigned<decltype(kFloats)> integers;
    const std::uint8_t* in = picture_.row(y);
    float* out = greys_.row(y % kWindow);
    int x = 0;
    for (; x + kLanes <= picture_.width; x += kLanes) {
      const Floats grey = hn::ConvertTo(kFloats, hn::PromoteTo(integers, hn::LoadU(bytes, in + x)));
      hn::Store(hn::Sub(grey, hn::Set(kFloats, 128)), kFloats, out + x);
    }
    for (; x < picture_.width; ++x) out[x] = static_cast<float>(in[x] - 128);
  }

  GreyView picture_;
  Plane<float> greys_;
  Plane<float> columns_;
  int y_ = 0;
  int loaded_ = 0;
};

/// Adds `value(x, y)` to five rows of `sums`, one for each field of Moments. Every column has its own sums, so they do
/// not depend on the width of a vector.
template <typename Value>
HWY_INLINE void accumulate(int width, int rows, View<float> sums, const Value& value) {
  const Floats zero = hn::Zero(kFloats), one = hn::Set(kFloats, 1);
  for (int x = 0; x < width; x += kLanes) {
    Floats magnitudes = zero, left_squares = zero, right_squares = zero, left_count = zero, right_count = zero;
    for (int y = 0; y < rows; ++y) {
      const Floats both = value(x, y), left = hn::Min(both, zero), right = hn::Max(both, zero);
      magnitudes = hn::Add(magnitudes, hn::Abs(both));
      left_squares = hn::Add(left_squares, hn::Mul(left, left));
      right_squares = hn::Add(right_squares, hn::Mul(right, right));
      left_count = hn::Add(left_count, hn::IfThenElseZero(hn::Lt(both, zero), one));
      right_count = hn::Add(right_count, hn::IfThenElseZero(hn::Gt(both, zero), one));
    }
    for (int field = 0; const Floats& sum : {magnitudes, left_squares, right_squares, left_count, right_count}) {
      float* total = sums.row(field++) + x;
      hn::Store(hn::Add(hn::Load(kFloats, total), sum), kFloats, total);
    }
  }
}

void sum_by_column(GreyView picture, View<float> sums) {
  const int width = picture.width;
  Normaliser normaliser(picture);
  // Zeros lie beside and below the values, so that a missing neighbour adds nothing.
  Plane<float> band(width + 1, kRowsAtOnce + 1, 0);
  normaliser.next_row(band.row(0));
  for (int top = 0; top < picture.height; top += kRowsAtOnce) {
    const int rows = std::min(kRowsAtOnce, picture.height - top);
    for (int y = 1; y <= rows; ++y) {
      if (top + y < picture.height) {
        normaliser.next_row(band.row(y));
      } else {
        std::fill_n(band.row(y), width, 0);
      }
    }
    const auto at = [&](int x, int y) HWY_ATTR { return hn::LoadU(kFloats, band.row(y) + x); };
    accumulate(width, rows, sums, at);
    for (int index = 1; const auto& step : {std::pair(1, 0), {0, 1}, {1, 1}, {-1, 1}}) {
      accumulate(width, rows, sums.crop({0, 5 * index++, width, 5}),
                 [&](int x, int y) HWY_ATTR { return hn::Mul(at(x, y), at(x + step.first, y + step.second)); });
    }
    std::copy_n(band.row(rows), width, band.row(0));
  }
}

}  // namespace
}  // namespace ridgeq::measures::brisque::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::measures::brisque {

HWY_EXPORT(sum_by_column);

std::array<Moments, 5> moments_of(GreyView picture) {
  Plane<float> sums(picture.width, 5 * 5, 0);
  HWY_DYNAMIC_DISPATCH(sum_by_column)(picture, sums.view());
  int row = 0;
  const auto next = [&] {
    const float* columns = sums.row(row++);
    return std::accumulate(columns, columns + picture.width, 0.0);
  };
  std::array<Moments, 5> moments;
  for (Moments& of_one : moments) of_one = {next(), next(), next(), next(), next()};
  return moments;
}

}  // namespace ridgeq::measures::brisque
#endif
