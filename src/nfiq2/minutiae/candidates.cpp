#include <algorithm>
#include <vector>

#include "nfiq2/minutiae/angles.hpp"
#include "nfiq2/minutiae/stages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nfiq2/minutiae/candidates.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "nfiq2/minutiae/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::minutiae::HWY_NAMESPACE {
namespace {

// The structure tensor's point (x, y) is centred on pixel (x - 1, y + 2) of the phase image.
constexpr int kLeastEigenvalue = 1328;
constexpr int kPoolReach = 6;
constexpr int kKeptRows = 8;

/// A value for the even and for the odd points of a stretch of a row.
struct Points {
  Ints even;
  Ints odd;
};

/// Streams the structure tensor of the phase gradient row by row, keeping only what the candidates need.
class EnergyTensor {
 public:
  explicit EnergyTensor(const Raster& phase)
      : phase_(phase),
        padded_width_((phase.width() + kShortLanes - 1) / kShortLanes * kShortLanes),
        gradients_(padded_width_ + kShortLanes, 4, 0),
        sums_(padded_width_ * 6, 1, 0),
        scores_(padded_width_, kKeptRows, 0),
        directions_(padded_width_ / 2 + 2 * kIntLanes + 2 * kPoolReach, phase.height() / 2 + 2 * kPoolReach, 0) {
    differentiate(3);
  }

  /// Computes row y; rows come in order. NFIQ 2 has no gradient above row 3, so row 0 is the first to see any.
  HWY_FLATTEN void advance(int y) {
    differentiate(y + 4);  // A row ahead, so that the stores have settled before they are read at other offsets.
    const std::int16_t* gx = gradients_.row((y + 3) % 2 * 2);
    const std::int16_t* gy = gradients_.row((y + 3) % 2 * 2 + 1);
    std::int32_t* sums = sums_.row(0);
    std::int32_t* scores = scores_.row(y % kKeptRows);
    std::int32_t* directions = &directions_(kPoolReach, y / 2 + kPoolReach);
    for (int x = 0; x < padded_width_; x += kShortLanes, sums += 12 * kIntLanes) {
      const Points xx = smoothed_product(gx + x, gx + x, sums);
      const Points xy = smoothed_product(gx + x, gy + x, sums + 4 * kIntLanes);
      const Points yy = smoothed_product(gy + x, gy + x, sums + 8 * kIntLanes);
      hn::StoreInterleaved2(corner_score(xx.even, xy.even, yy.even), corner_score(xx.odd, xy.odd, yy.odd), kInts,
                            scores + x);
      if (y % 2 != 0) continue;
      const UnitVector unit = unit_vector(hn::Sub(xx.even, yy.even), hn::Add(xy.even, xy.even), 0);
      const Shorts wrapped = hn::ShiftRight<8>(hn::ShiftLeft<8>(pairs_of(unit.u, unit.v)));  // To signed bytes.
      const auto inside = hn::FirstN(kInts, (phase_.width() - x) / 2);
      hn::StoreU(hn::IfThenElseZero(inside, hn::BitCast(kInts, wrapped)), kInts, directions + x / 2);
    }
  }

  /// The corner scores of one of the last few rows.
  [[nodiscard]] const std::int32_t* scores(int y) const { return scores_.row(y % kKeptRows); }

  /// The ridge normal, pooled over 13 by 13 points that are two apart.
  [[nodiscard]] int normal(int x, int y) const {
    Ints total_u = hn::Zero(kInts);
    Ints total_v = hn::Zero(kInts);
    for (int i = 0; i <= 2 * kPoolReach; i += kIntLanes) {
      Shorts sum = hn::Zero(kShorts);
      for (int j = 0; j <= 2 * kPoolReach; ++j)
        sum = hn::Add(sum, hn::BitCast(kShorts, hn::LoadU(kInts, &directions_(x / 2 + i, y / 2 + j))));
      const auto inside = hn::FirstN(kInts, 2 * kPoolReach + 1 - i);
      total_u = hn::Add(total_u, hn::IfThenElseZero(inside, pair_products(sum, pairs_of(1, 0))));
      total_v = hn::Add(total_v, hn::IfThenElseZero(inside, pair_products(sum, pairs_of(0, 1))));
    }
    return angle_of(hn::GetLane(hn::SumOfLanes(kInts, total_u)), hn::GetLane(hn::SumOfLanes(kInts, total_v))) / 2;
  }

 private:
  /// The gradient of a row, from two pixels before its start.
  void differentiate(int y) {
    const int width = phase_.width();
    const std::uint8_t* pixels = phase_.row(y) - 2;
    std::int16_t* gx = gradients_.row(y % 2 * 2);
    std::int16_t* gy = gradients_.row(y % 2 * 2 + 1);
    for (int x = 0; x < width + 2; x += kShortLanes) {
      hn::Store(hn::Sub(load_bytes(pixels + x + 1), load_bytes(pixels + x - 1)), kShorts, gx + x);
      hn::Store(hn::Sub(load_bytes(pixels + x + width), load_bytes(pixels + x - width)), kShorts, gy + x);
    }
    if (y == 3) gx[0] = gx[1] = gy[0] = gy[1] = 0;
  }

  /// Smooths down the columns with weights 1, 2, 1. `sums` holds the last row, and the sum of the last two.
  static HWY_INLINE Ints smoothed_down(Ints row, std::int32_t* sums) {
    const Ints two = hn::Add(row, hn::Load(kInts, sums));
    const Ints four = hn::Add(two, hn::Load(kInts, sums + kIntLanes));
    hn::Store(row, kInts, sums);
    hn::Store(two, kInts, sums + kIntLanes);
    return round_off<5>(four);
  }

  static HWY_INLINE Points smoothed_product(const std::int16_t* a, const std::int16_t* b, std::int32_t* sums) {
    Ints pairs[3];
    unrolled<3>([&](auto i)
                    HWY_ATTR { pairs[i] = pair_products(hn::LoadU(kShorts, a + i), hn::LoadU(kShorts, b + i)); });
    return {smoothed_down(hn::Add(pairs[0], pairs[1]), sums),
            smoothed_down(hn::Add(pairs[1], pairs[2]), sums + 2 * kIntLanes)};
  }

  /// Positive where both eigenvalues exceed the least.
  static HWY_INLINE Ints corner_score(Ints xx, Ints xy, Ints yy) {
    const Ints least = hn::Set(kInts, kLeastEigenvalue);
    return hn::Sub(hn::Mul(hn::Max(hn::Sub(xx, least), hn::Zero(kInts)), hn::Sub(yy, least)), hn::Mul(xy, xy));
  }

  const Raster& phase_;
  int padded_width_;
  Plane<std::int16_t> gradients_;
  Plane<std::int32_t> sums_;
  Plane<std::int32_t> scores_;
  Plane<std::int32_t> directions_;  // Pairs of 16 bits, at even points of even rows.
};

/// Of equal scores within one tile of 3 by 3 points, only the first counts.
bool is_first_in_tile(const EnergyTensor& tensor, int x, int y) {
  const int left = x - (x - 2) % 3;
  for (int row = y - (y - 2) % 3; row <= y; ++row) {
    const std::int32_t* scores = tensor.scores(row);
    const std::int32_t* end = scores + (row < y ? left + 3 : x);
    if (std::find(scores + left, end, tensor.scores(y)[x]) != end) return false;
  }
  return true;
}

/// Adds the points of row y that no other within two points exceeds. `highest` is a row of scratch.
HWY_FLATTEN void add_maxima(const Raster& phase, const EnergyTensor& tensor, int y, std::int32_t* highest,
                            std::vector<Candidate>& found) {
  const std::int32_t* rows[5];
  unrolled<5>([&](auto i) { rows[i] = tensor.scores(y - 2 + i); });
  const int width = phase.width();
  for (int x = 0; x < width; x += kIntLanes) {
    Ints most = hn::Set(kInts, 1);
    unrolled<5>([&](auto i) HWY_ATTR { most = hn::Max(most, hn::Load(kInts, rows[i] + x)); });
    hn::Store(most, kInts, highest + x);
  }
  for (int start = 0; start < width; start += kIntLanes) {
    Ints most = hn::Set(kInts, 1);
    unrolled<5>([&](auto i) HWY_ATTR { most = hn::Max(most, hn::LoadU(kInts, highest + start - 2 + i)); });
    auto maxima = hn::Eq(most, hn::Load(kInts, rows[2] + start));
    while (!hn::AllFalse(kInts, maxima)) {
      const std::size_t lane = hn::FindKnownFirstTrue(kInts, maxima);
      maxima = hn::AndNot(hn::FirstN(kInts, lane + 1), maxima);
      const int x = start + static_cast<int>(lane);
      if (x >= 2 && x <= width - 5 && is_interior(phase, x - 1, y + 2) && is_first_in_tile(tensor, x, y))
        found.push_back({x - 1, y + 2});
    }
  }
}

void find_candidates(const Raster& phase, std::vector<Candidate>& found) {
  EnergyTensor tensor(phase);
  Plane<std::int32_t> highest(phase.width(), 1, 0);
  // The phase image's last eight rows are blank, so the tensor ends above them.
  for (int y = 0; y < phase.height() - 7; ++y) {
    tensor.advance(y);
    if (y >= 4) add_maxima(phase, tensor, y - 2, highest.row(0), found);
  }
  for (Candidate& candidate : found) candidate.normal = tensor.normal(candidate.x + 1, candidate.y - 2);
}

}  // namespace
}  // namespace ridgeq::minutiae::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::minutiae {

HWY_EXPORT(find_candidates);

std::vector<Candidate> candidates(const Raster& phase) {
  std::vector<Candidate> found;
  HWY_DYNAMIC_DISPATCH(find_candidates)(phase, found);
  return found;
}

}  // namespace ridgeq::minutiae
#endif
