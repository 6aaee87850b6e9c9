#include "nfiq2/measures/patch.hpp"

#include <cstring>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nfiq2/measures/patch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ridgeq::measures::iso::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int kFractionBits = 10;

/// What each of `kCount` steps from `first` on adds to a coordinate, in fixed point and modulo 64 pixels.
template <int kCount>
struct Terms {
  HWY_INLINE Terms(int first, double slope, double offset) {
    // Adding this leaves the nearest whole number, ties to even, in the lowest bits.
    constexpr double kRounder = 0x1.8p52;
    const hn::CappedTag<double, 8> d;
    const hn::Rebind<std::uint16_t, decltype(d)> words;
    auto step = hn::Iota(d, 0) + hn::Set(d, first);
    for (std::size_t i = 0; i < kCount; i += hn::Lanes(d), step += hn::Set(d, static_cast<double>(hn::Lanes(d)))) {
      const auto term = (step * hn::Set(d, slope) + hn::Set(d, offset)) * hn::Set(d, 1 << kFractionBits);
      const auto bits = hn::BitCast(hn::RebindToUnsigned<decltype(d)>(), term + hn::Set(d, kRounder));
      hn::StoreU(hn::TruncateTo(words, bits), words, values + i);
    }
  }

  std::uint16_t values[kCount];
};

/// Patch pixel (x, y) lies at (a x - b y + u0, b x + a y + v0) in the window.
void sample_patch(const std::uint8_t* window, double a, double b, double u0, double v0, bool across,
                  TurnedBlock& patch) {
  constexpr int kFirstOfLongSide = 2;
  constexpr int kFirstOfShortSide = 10;
  const Terms<kPatchColumns> column_u(kFirstOfLongSide, across ? -b : a, across ? u0 : 0);
  const Terms<kPatchColumns> column_v(kFirstOfLongSide, across ? a : b, across ? v0 : 0);
  const Terms<kPatchRows> row_u(kFirstOfShortSide, across ? a : -b, across ? 0 : u0);
  const Terms<kPatchRows> row_v(kFirstOfShortSide, across ? b : a, across ? 0 : v0);

  const hn::CappedTag<std::uint16_t, kPatchColumns> d;
  const hn::Rebind<std::uint8_t, decltype(d)> bytes;
  const auto half = hn::Set(d, 1 << (kFractionBits - 1));
  HWY_ALIGN std::uint16_t places[kPatchRows][kPatchColumns];
  for (std::size_t x = 0; x < kPatchColumns; x += hn::Lanes(d)) {
    const auto u = hn::LoadU(d, column_u.values + x) + half;
    const auto v = hn::LoadU(d, column_v.values + x) + half;
    for (int y = 0; y < kPatchRows; ++y) {
      const auto column = hn::ShiftRight<kFractionBits>(u + hn::Set(d, row_u.values[y]));
      const auto row = hn::ShiftRight<kFractionBits>(v + hn::Set(d, row_v.values[y]));
      hn::Store(hn::ShiftLeft<6>(row) + column, d, &places[y][x]);
    }
  }
  // Plain loads are faster than the processors' gather instructions.
  for (int y = 0; y < kPatchRows; ++y) {
#pragma GCC unroll 32
    for (int x = 0; x < kPatchColumns; ++x) patch.pixels[y][x] = window[places[y][x]];
  }
  for (std::size_t x = 0; x < kPatchColumns; x += hn::Lanes(d)) {
    auto sum = hn::Zero(d);
    for (const auto& row : patch.pixels) sum += hn::PromoteTo(d, hn::Load(bytes, row + x));
    hn::Store(sum, d, &patch.column_sums[x]);
  }
}

}  // namespace ridgeq::measures::iso::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::measures::iso {

HWY_EXPORT(sample_patch);

TurnedBlock PatchCutter::operator()(const BusyCell& cell) {
  constexpr int kLeastSide = kBlockSize + 4;
  const int side = kLeastSide + 2 * cut_.margin;
  const GreyView source =
      print_.crop({cell.column * kBlockSize - cut_.margin, cell.row * kBlockSize - cut_.margin, side, side});
  for (int y = 0; y < side; ++y) {
    // Two overlapping copies of a fixed size cover either side, without a call.
    std::memcpy(window_[y], source.row(y), kBlockSize);
    std::memcpy(window_[y] + side - 8, source.row(y) + side - 8, 8);
  }

  // The detour through degrees, and the inversion of the rotation, round as in NFIQ 2.
  using std::numbers::pi;
  const double angle = ((cut_.quarter_turn ? cell.angle + pi / 2 : cell.angle) * (180 / pi)) * (pi / 180);
  const double cos = std::cos(angle);
  const double sin = std::sin(angle);
  const double pivot = side / 2.0;
  const double shift_x = (1 - cos) * pivot - sin * pivot;
  const double shift_y = sin * pivot + (1 - cos) * pivot;
  const double scale = 1 / (cos * cos + sin * sin);
  const double a = cos * scale;
  const double b = sin * scale;
  TurnedBlock patch;
  HWY_DYNAMIC_DISPATCH(sample_patch)
  (&window_[0][0], a, b, -a * shift_x + b * shift_y, -b * shift_x - a * shift_y, cut_.quarter_turn, patch);
  return patch;
}

}  // namespace ridgeq::measures::iso
#endif
