#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <vector>

#include "nfiq2/minutiae/angles.hpp"
#include "nfiq2/minutiae/stages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nfiq2/minutiae/detections.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "nfiq2/minutiae/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::minutiae::HWY_NAMESPACE {
namespace {

constexpr int kReach = 8;              // Of a template.
constexpr int kSide = 2 * kReach + 3;  // Of the patch, which lets a template move by one pixel each way.
constexpr int kSamples = 384;          // The patch's, with room for whole vectors.
constexpr int kPeriods = 5;            // Ridge periods of 5 to 9 pixels.
constexpr int kPerRow = 3 * kPeriods;  // Combinations of a period and a move across.
constexpr int kSlots = 16;             // The same, in whole vectors.
constexpr int kLeastTypedStrength = 106;

// A template is the sum or the difference of two separable parts: one even down the patch, one odd.
using HalfKernel = std::array<int, kReach + 1>;
constexpr HalfKernel kEvenDown = {50, 48, 41, 32, 23, 14, 8, 4, 2};
constexpr HalfKernel kOddDown = {0, 48, 82, 96, 90, 72, 50, 30, 16};
constexpr std::array<HalfKernel, kPeriods> kEvenAcross = {{{0, 55, -53, -61, 74, 3, -28, 7, 3},
                                                           {0, 42, 0, -83, 3, 63, -1, -25, 1},
                                                           {0, 29, 25, -50, -58, 22, 51, 5, -24},
                                                           {-2, 16, 28, -14, -60, -41, 18, 41, 13},
                                                           {0, 13, 28, 13, -27, -50, -29, 14, 38}}};
constexpr std::array<HalfKernel, kPeriods> kOddAcross = {{{52, -14, -32, 22, 6, -9, 1, 1, 0},
                                                          {44, 0, -36, 1, 19, 0, -7, 0, 2},
                                                          {37, 9, -28, -18, 12, 14, -1, -6, -1},
                                                          {31, 13, -17, -24, -5, 13, 11, 0, -5},
                                                          {26, 15, -7, -21, -16, 0, 11, 10, 3}}};

/// The weight of each column of the patch in each combination.
using ColumnWeights = std::array<std::array<std::int32_t, kSlots>, kSide>;

constexpr ColumnWeights column_weights(const std::array<HalfKernel, kPeriods>& kernels) {
  ColumnWeights weights{};
  for (int slot = 0; slot < kPerRow; ++slot) {
    for (int j = -kReach; j <= kReach; ++j)
      weights[slot / kPeriods + kReach + j][slot] = kernels[slot % kPeriods][std::max(j, -j)];
  }
  return weights;
}

HWY_ALIGN constexpr ColumnWeights kEvenWeights = column_weights(kEvenAcross);
HWY_ALIGN constexpr ColumnWeights kOddWeights = column_weights(kOddAcross);

/// In sixteenths. NFIQ 2 lowers it every nine combinations.
HWY_ALIGN constexpr auto kPreferences = [] {
  std::array<std::int32_t, 3 * kSlots> preferences{};
  for (int m = 0; m < 3 * kPerRow; ++m) preferences[m / kPerRow * kSlots + m % kPerRow] = 16 - m / 9;
  return preferences;
}();

/// The column and row of each sample, from the patch's centre.
HWY_ALIGN constexpr auto kOffsets = [] {
  std::array<std::int16_t, 2 * kSamples> offsets{};
  for (int n = 0; n < kSide * kSide; ++n) {
    offsets[2 * n] = static_cast<std::int16_t>(n % kSide - kSide / 2);
    offsets[2 * n + 1] = static_cast<std::int16_t>(n / kSide - kSide / 2);
  }
  return offsets;
}();

/// The phase image with each pixel followed by the one below, so that one load gives a sample's four neighbours.
class Neighbours {
 public:
  explicit Neighbours(const Raster& phase)
      : width_(phase.width()), height_(phase.height()), pairs_(2 * (phase.size() + 64), 1) {
    const hn::ScalableTag<std::uint8_t> bytes;
    for (int n = 0; n <= phase.size(); n += 2 * kShortLanes) {
      hn::StoreInterleaved2(hn::LoadU(bytes, phase.row(0) + n), hn::LoadU(bytes, phase.row(1) + n), bytes,
                            &pairs_(2 * n, 0));
    }
    std::fill_n(pairs_.row(0) + 2 * kOutside, 4, kNoPhase);
  }

  /// Samples a patch, turned by `angle`, with bilinear weights in 1/128 of a pixel.
  HWY_FLATTEN void sample(const Candidate& centre, int angle, float* patch) const {
    constexpr int kUsed = (kSide * kSide + 15) / 16 * 16;
    const Shorts to_x = pairs_of(cosine(angle), -sine(angle));
    const Shorts to_y = pairs_of(sine(angle), cosine(angle));
    HWY_ALIGN std::int32_t indices[kUsed];
    for (int n = 0; n < kUsed; n += kIntLanes) {
      const Shorts offsets = hn::Load(kShorts, &kOffsets[2 * n]);
      const Ints x = hn::Add(hn::ShiftRight<7>(pair_products(offsets, to_x)), hn::Set(kInts, centre.x));
      const Ints y = hn::Add(hn::ShiftRight<7>(pair_products(offsets, to_y)), hn::Set(kInts, centre.y));
      const Ints room =
          hn::Or3(hn::Or(x, y), hn::Sub(hn::Set(kInts, width_ - 1), x), hn::Sub(hn::Set(kInts, height_ - 1), y));
      const Ints index = hn::Add(x, hn::Mul(y, hn::Set(kInts, width_)));
      hn::Store(hn::IfThenElse(hn::Lt(room, hn::Zero(kInts)), hn::Set(kInts, kOutside), index), kInts, indices + n);
    }
    // Plain loads beat the gather instructions of AMD's processors, and of Intel's with current microcode.
    HWY_ALIGN std::int32_t corners[kUsed];
    const std::uint8_t* pairs = pairs_.row(0);
    for (int n = 0; n < kUsed; n += 16) {
      unrolled<16>([&](auto i) { std::memcpy(&corners[n + i], pairs + 2 * std::ptrdiff_t{indices[n + i]}, 4); });
    }
    for (int n = 0; n < kUsed; n += kIntLanes) {
      const Shorts offsets = hn::Load(kShorts, &kOffsets[2 * n]);
      const Ints right = hn::And(pair_products(offsets, to_x), hn::Set(kInts, 127));
      const Ints down = hn::And(pair_products(offsets, to_y), hn::Set(kInts, 127));
      const auto four = hn::BitCast(kUnsignedShorts, hn::Load(kInts, corners + n));
      const Shorts upper = hn::BitCast(kShorts, hn::And(four, hn::Set(kUnsignedShorts, 255)));
      const Shorts lower = hn::BitCast(kShorts, hn::ShiftRight<8>(four));
      const Shorts sides = hn::Add(hn::ShiftLeft<7>(upper), hn::Mul(hn::Sub(lower, upper), pairs_of(down, down)));
      const Ints value = round_off<14>(pair_products(sides, pairs_of(hn::Sub(hn::Set(kInts, 128), right), right)));
      hn::Store(hn::ConvertTo(kFloats, value), kFloats, patch + n);
    }
  }

 private:
  static constexpr int kOutside = -2;

  int width_;
  int height_;
  Plane<std::uint8_t> pairs_;
};

/// The responses of both parts in every combination, a row of slots for each move down.
struct TemplateResponses {
  HWY_ALIGN std::int32_t even[3 * kSlots];
  HWY_ALIGN std::int32_t odd[3 * kSlots];
};

HWY_FLATTEN void correlate(const float* patch, TemplateResponses& out) {
  // Sums down the columns stay under 2^24, so floats hold them exactly.
  HWY_ALIGN std::int32_t even_sums[64];
  HWY_ALIGN std::int32_t odd_sums[64];
  for (int n = 0; n < 3 * kSide; n += kIntLanes) {
    const float* middle = patch + kReach * kSide + n;
    auto even = hn::Mul(hn::LoadU(kFloats, middle), hn::Set(kFloats, kEvenDown[0]));
    auto odd = hn::Zero(kFloats);
    unrolled<kReach>([&](auto i) HWY_ATTR {
      const auto above = hn::LoadU(kFloats, middle - (i + 1) * kSide);
      const auto below = hn::LoadU(kFloats, middle + (i + 1) * kSide);
      even = hn::MulAdd(hn::Add(below, above), hn::Set(kFloats, kEvenDown[i + 1]), even);
      odd = hn::MulAdd(hn::Sub(below, above), hn::Set(kFloats, kOddDown[i + 1]), odd);
    });
    hn::Store(hn::ConvertTo(kInts, even), kInts, even_sums + n);
    hn::Store(hn::ConvertTo(kInts, odd), kInts, odd_sums + n);
  }
  for (int slot = 0; slot < kSlots; slot += kIntLanes) {
    Ints even[3], odd[3];
    unrolled<3>([&](auto row) HWY_ATTR { even[row] = odd[row] = hn::Zero(kInts); });
    for (int j = 0; j < kSide; ++j) {
      unrolled<3>([&](auto row) HWY_ATTR {
        even[row] = hn::Add(
            even[row], hn::Mul(hn::Load(kInts, &kEvenWeights[j][slot]), hn::Set(kInts, even_sums[row * kSide + j])));
        odd[row] = hn::Add(odd[row],
                           hn::Mul(hn::Load(kInts, &kOddWeights[j][slot]), hn::Set(kInts, odd_sums[row * kSide + j])));
      });
    }
    unrolled<3>([&](auto row) HWY_ATTR {
      hn::Store(even[row], kInts, out.even + row * kSlots + slot);
      hn::Store(odd[row], kInts, out.odd + row * kSlots + slot);
    });
  }
}

struct Trial {
  int angle = 0;
  int strength = 0;
  bool reversed = false;
  bool positive = false;
};

constexpr int strength_of(int score) { return (score + (1 << 16)) >> 17; }

/// The best template at one angle, if it is strong, and much stronger than its mirror image.
std::optional<Trial> try_angle(const Neighbours& phase, const Candidate& candidate, int angle, int least_strength) {
  HWY_ALIGN float patch[kSamples];
  std::fill(patch + kSide * kSide, std::end(patch), 0.0F);
  phase.sample(candidate, angle, patch);
  TemplateResponses responses;
  correlate(patch, responses);

  // The greater of |even + odd| and |even - odd| is |even| + |odd|.
  HWY_ALIGN std::int32_t scores[3 * kSlots];
  Ints highest = hn::Zero(kInts);
  for (int m = 0; m < 3 * kSlots; m += kIntLanes) {
    const Ints response =
        hn::Add(hn::Abs(hn::Load(kInts, responses.even + m)), hn::Abs(hn::Load(kInts, responses.odd + m)));
    const Ints score = round_off<4>(hn::Mul(response, hn::Load(kInts, &kPreferences[m])));
    hn::Store(score, kInts, scores + m);
    highest = hn::Max(highest, score);
  }
  const int best = hn::GetLane(hn::MaxOfLanes(kInts, highest));
  if (strength_of(best) < least_strength) return std::nullopt;

  const auto m = std::find(std::begin(scores), std::end(scores), best) - scores;
  const int even = responses.even[m];
  const int odd = responses.odd[m];
  const int rival = (std::abs(std::abs(even) - std::abs(odd)) * kPreferences[m] + 8) >> 4;
  if (102 * strength_of(best) < 256 * strength_of(rival)) return std::nullopt;
  // Both parts are far from zero by now, so their signs tell the winner and its sign.
  return Trial{angle & 255, strength_of(best), (even < 0) != (odd < 0), even > 0};
}

void test_candidates(const Raster& phase, std::span<const Candidate> candidates, int least_strength,
                     std::vector<Detection>& found) {
  const Neighbours neighbours(phase);
  for (const Candidate& candidate : candidates) {
    const auto first = try_angle(neighbours, candidate, candidate.normal - 2, least_strength);
    const auto second = try_angle(neighbours, candidate, candidate.normal + 2, least_strength);
    if (!first && !second) continue;
    // NFIQ 2 takes the sense from the last trial that passed, even where that is not the best.
    const Trial& last = second ? *second : *first;
    const Trial& best = first && first->strength >= last.strength ? *first : last;
    const Type type = best.positive ? Type::ending : Type::bifurcation;
    found.push_back({candidate.x, candidate.y, (best.angle + (last.reversed ? 128 : 0)) & 255, best.strength,
                     best.strength >= kLeastTypedStrength ? type : Type::other});
  }
}

}  // namespace
}  // namespace ridgeq::minutiae::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::minutiae {

HWY_EXPORT(test_candidates);

std::vector<Detection> detections(const Raster& phase, std::span<const Candidate> candidates, int least_strength) {
  std::vector<Detection> found;
  found.reserve(candidates.size());
  HWY_DYNAMIC_DISPATCH(test_candidates)(phase, candidates, least_strength, found);
  return found;
}

}  // namespace ridgeq::minutiae
#endif
