#include <algorithm>
#include <array>
#include <cstring>

#include "nfiq2/minutiae/stages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nfiq2/minutiae/phase_image.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "nfiq2/minutiae/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::minutiae::HWY_NAMESPACE {
namespace {

constexpr int kReach = 4;
using Kernel = std::array<int, 2 * kReach + 1>;

constexpr Kernel even(int a, int b, int c, int d, int e) { return {e, d, c, b, a, b, c, d, e}; }
constexpr Kernel odd(int a, int b, int c, int d) { return {-d, -c, -b, -a, 0, a, b, c, d}; }

// The separable parts of a steerable quadrature pair: a Gaussian's second derivative, and its Hilbert transform.
enum Part : std::uint8_t { half_gauss, second, first, hilbert_cubic, hilbert_linear, hilbert_square, part_count };
constexpr std::array<Kernel, part_count> kKernels = {even(61, 39, 10, 1, 0), even(-112, -7, 48, 14, 1),
                                                     odd(71, 37, 6, 0),      odd(-92, -12, 8, 1),
                                                     odd(52, 27, 4, 0),      even(-90, -23, 21, 7, 1)};

/// The vertical responses of one row to each part, for as many pixels as are filtered at a time.
constexpr int kStretch = 256;
struct Responses {
  HWY_ALIGN std::int16_t parts[part_count][kStretch + 2 * kShortLanes];
};

/// Grey levels are centred so that the responses fit 16 bits. Each filter has a kernel that sums to zero, which takes
/// the offset out again.
HWY_FLATTEN void filter_down(const std::uint8_t* pixels, int width, int count, Responses& out) {
  for (int x = 0; x < count; x += kShortLanes) {
    Shorts sums[kReach + 1], differences[kReach + 1];
    sums[0] = differences[0] = hn::Sub(load_bytes(pixels + x), hn::Set(kShorts, 128));
    unrolled<kReach>([&](auto i) HWY_ATTR {
      const Shorts above = load_bytes(pixels + x - (i + 1) * width);
      const Shorts below = load_bytes(pixels + x + (i + 1) * width);
      sums[i + 1] = hn::Sub(hn::Add(below, above), hn::Set(kShorts, 256));
      differences[i + 1] = hn::Sub(below, above);
    });
    unrolled<part_count>([&](auto part) HWY_ATTR {
      constexpr Kernel kKernel = kKernels[part()];
      const Shorts* terms = kKernel[kReach] == 0 ? differences : sums;
      Shorts sum = hn::Zero(kShorts);
      unrolled<kReach + 1>(
          [&](auto i) HWY_ATTR { sum = hn::Add(sum, hn::Mul(terms[i], hn::Set(kShorts, kKernel[kReach + i]))); });
      hn::Store(sum, kShorts, out.parts[part] + x);
    });
  }
}

/// The response of every second pixel, two taps at a time. `samples` starts at the first pixel's first tap.
template <Part kPart, int kTap = 0>
HWY_INLINE Ints across(const std::int16_t* samples) {
  constexpr Kernel kKernel = kKernels[kPart];
  if constexpr (kTap > 2 * kReach) {
    return hn::Zero(kInts);
  } else if constexpr (kKernel[kTap] == 0) {
    return across<kPart, kTap + 1>(samples);
  } else {
    constexpr int kNext = kTap < 2 * kReach ? kKernel[std::min(kTap + 1, 2 * kReach)] : 0;
    return hn::Add(pair_products(hn::LoadU(kShorts, samples + kTap), pairs_of(kKernel[kTap], kNext)),
                   across<kPart, kTap + 2>(samples));
  }
}

/// The weights that steer the filters along a normal (c, s), for every second pixel.
struct Steering {
  Ints cc, cs, ss;
  Ints ccc, ccs, css, sss;
};

HWY_INLINE Steering steering(const Normal* normals) {
  const hn::Rebind<std::uint16_t, decltype(kInts)> narrow;
  const hn::Repartition<std::uint32_t, decltype(narrow)> half;
  const auto cells =
      hn::PromoteTo(half, hn::LoadU(hn::Half<decltype(narrow)>{}, reinterpret_cast<const std::uint16_t*>(normals)));
  const Ints both = hn::PromoteTo(kInts, hn::BitCast(narrow, hn::Or(cells, hn::ShiftLeft<16>(cells))));
  const Ints c = hn::ShiftRight<24>(hn::ShiftLeft<24>(both));
  const Ints s = hn::ShiftRight<24>(hn::ShiftLeft<16>(both));
  const Ints cc = round_off<7>(hn::Mul(c, c));
  const Ints ss = round_off<7>(hn::Mul(s, s));
  const Ints three = hn::Set(kInts, 3);
  // The weights of terms with the halved Gaussian are doubled.
  return {hn::ShiftLeft<1>(cc),
          round_off<6>(hn::Mul(c, s)),
          hn::ShiftLeft<1>(ss),
          hn::ShiftLeft<1>(round_off<7>(hn::Mul(c, cc))),
          round_off<7>(hn::Mul(three, hn::Mul(cc, s))),
          round_off<7>(hn::Mul(three, hn::Mul(ss, c))),
          hn::ShiftLeft<1>(round_off<7>(hn::Mul(s, ss)))};
}

/// The phase of pixels x, x + 2, ...
HWY_INLINE Ints phase_at(const Responses& down, int x, const Steering& weights) {
  Ints in_phase = hn::Mul(weights.cc, across<second>(down.parts[half_gauss] + x));
  in_phase = hn::Add(in_phase, hn::Mul(weights.cs, across<first>(down.parts[first] + x)));
  in_phase = hn::Add(in_phase, hn::Mul(weights.ss, across<half_gauss>(down.parts[second] + x)));
  in_phase = round_off<11>(in_phase);
  Ints quadrature = hn::Mul(weights.ccc, across<hilbert_cubic>(down.parts[half_gauss] + x));
  quadrature = hn::Add(quadrature, hn::Mul(weights.ccs, across<hilbert_square>(down.parts[hilbert_linear] + x)));
  quadrature = hn::Add(quadrature, hn::Mul(weights.css, across<hilbert_linear>(down.parts[hilbert_square] + x)));
  quadrature = hn::Add(quadrature, hn::Mul(weights.sss, across<half_gauss>(down.parts[hilbert_cubic] + x)));
  const Ints cosine = unit_vector(in_phase, round_off<11>(quadrature), 0).u;
  const Ints level = hn::And(hn::Sub(hn::Set(kInts, 127), cosine), hn::Set(kInts, 0xF0));
  return hn::IfThenElse(hn::Eq(in_phase, hn::Zero(kInts)), hn::Set(kInts, kNoPhase), level);
}

/// Filters `count` pixels, at least a vector's, in each of the four rows of a row of cells.
HWY_FLATTEN void filter_stretch(const std::uint8_t* pixels, int width, const Normal* normals, int count,
                                std::uint8_t* phase) {
  Responses down[kCell];
  // Taps go in pairs, so one more sample is read than the kernel has.
  for (int y = 0; y < kCell; ++y) filter_down(pixels + y * width - kReach, width, count + 2 * kReach + 1, down[y]);
  const hn::Rebind<std::uint16_t, decltype(kInts)> narrow;
  for (int next = 0; next < count; next += kShortLanes) {
    const int x = std::min(next, count - kShortLanes);
    const Steering weights = steering(normals + x / kCell);
    for (int y = 0; y < kCell; ++y) {
      const Ints pairs = hn::Or(phase_at(down[y], x, weights), hn::ShiftLeft<8>(phase_at(down[y], x + 1, weights)));
      const hn::Repartition<std::uint8_t, decltype(narrow)> bytes;
      hn::StoreU(hn::BitCast(bytes, hn::DemoteTo(narrow, pairs)), bytes, phase + y * width + x);
    }
  }
}

void filter_foreground(const Raster& enhanced, const Plane<Normal>& orientation, Raster& phase) {
  const auto is_background = [](Normal normal) { return normal.cosine == 0 && normal.sine == 0; };
  for (int j = 1; j < orientation.height() - 1; ++j) {
    const Normal* normals = orientation.row(j);
    int begin = 0;
    int end = enhanced.width();
    while (begin < end && is_background(normals[begin / kCell])) begin += kCell;
    while (begin < end && is_background(normals[end / kCell - 1])) end -= kCell;
    for (; begin < end; begin += kStretch) {
      const int count = std::clamp(end - begin, kShortLanes, kStretch);
      const int x = std::min(begin, enhanced.width() - count);
      filter_stretch(enhanced.row(kCell * j) + x, enhanced.width(), normals + x / kCell, count,
                     phase.row(kCell * j - kPhaseShift) + x);
    }
  }
}

}  // namespace
}  // namespace ridgeq::minutiae::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::minutiae {

HWY_EXPORT(filter_foreground);

Raster phase_image(const Raster& enhanced, const Plane<Normal>& orientation) {
  Raster phase(enhanced.width(), enhanced.height(), kNoPhase);
  HWY_DYNAMIC_DISPATCH(filter_foreground)(enhanced, orientation, phase);
  // NFIQ 2's templates read past the last row, into the orientation field that follows it in memory.
  const std::size_t row_bytes = orientation.width() * sizeof(Normal);
  for (int j = 0; j < 3; ++j) {
    std::memcpy(phase.row(phase.height()) + j * row_bytes, orientation.row(j), j < 2 ? row_bytes : 1);
  }
  return phase;
}

}  // namespace ridgeq::minutiae
#endif
