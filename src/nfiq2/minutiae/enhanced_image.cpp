#include <algorithm>
#include <array>

#include "nfiq2/minutiae/stages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nfiq2/minutiae/enhanced_image.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "nfiq2/minutiae/fourier-inl.hpp"
#include "nfiq2/minutiae/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::minutiae::HWY_NAMESPACE {
namespace {

constexpr int kBlock = 32;
constexpr int kBlockStep = 17;
constexpr int kOverlap = kBlock - kBlockStep;
constexpr int kLowestSquaredFrequency = 7;
constexpr int kHighestSquaredFrequency = 168;
constexpr int kBand = 13;   // Frequencies from here on lie outside the band.
constexpr int kPiece = 16;  // Pixels move between the image and the lanes in pieces of this many.

constexpr hn::Full128<std::uint8_t> kPieceBytes;

/// One row of as many blocks as there are lanes. To stay in the nearest cache, it holds pixels, then their spectrum,
/// then pairs of filtered samples, then pixels again.
using Row = std::array<ComplexLanes, kBand>;
using Blocks = std::array<Row, kBlock>;

HWY_INLINE std::uint8_t* piece(Row& row, int half, int lane) {
  return reinterpret_cast<std::uint8_t*>(row.data()) + (half * kIntLanes + lane) * kPiece;
}

HWY_INLINE std::int32_t* words(Row& row, int half) { return reinterpret_cast<std::int32_t*>(piece(row, half, 0)); }

constexpr int taper(int i) { return std::min(i + 1, kBlock - i); }

template <int kByte>
HWY_INLINE Ints byte_of(Ints word) {
  return hn::And(hn::ShiftRight<8 * kByte>(word), hn::Set(kInts, 255));
}

HWY_FLATTEN HWY_NOINLINE void transform_row(Row& row) {
  Ints quads[8];
  hn::LoadInterleaved4(kInts, words(row, 0), quads[0], quads[1], quads[2], quads[3]);
  hn::LoadInterleaved4(kInts, words(row, 1), quads[4], quads[5], quads[6], quads[7]);
  ComplexLanes spectrum[16];
  transform<16, kForward>(
      [&](auto k) HWY_ATTR {
        return ComplexLanes{byte_of<k() % 2 * 2>(quads[k / 2]), byte_of<k() % 2 * 2 + 1>(quads[k / 2])};
      },
      spectrum);
  convert_real_spectrum<kForward>(spectrum);
  unrolled<kBand>([&](auto k) HWY_ATTR { row[k] = spectrum[k]; });
}

/// Amplifies a frequency the more, the stronger it is.
HWY_INLINE ComplexLanes boosted(const ComplexLanes& z) {
  const Ints re = hn::Abs(z.re);
  const Ints im = hn::Abs(z.im);
  const Ints gain = round_off<5>(hn::Max(hn::Max(re, im), round_off<8>(times(hn::Add(re, im), 181))));
  // Rounding off 7 bits, adding z and rounding off 3 more come to one shift.
  const Ints factor = hn::Add(gain, hn::Set(kInts, 128));
  const Ints halves = hn::Set(kInts, 64 + 512);
  return {hn::ShiftRight<10>(hn::Add(hn::Mul(z.re, factor), halves)),
          hn::ShiftRight<10>(hn::Add(hn::Mul(z.im, factor), halves))};
}

constexpr int frequency(int index) { return std::min(index, kBlock - index); }

HWY_FLATTEN HWY_NOINLINE void filter_column(Blocks& blocks, int k) {
  const ComplexLanes zero{hn::Zero(kInts), hn::Zero(kInts)};
  ComplexLanes spectrum[kBlock];
  transform<kBlock, kForward>([&](auto y) HWY_ATTR { return blocks[y][k]; }, spectrum);
  ComplexLanes column[kBlock];
  transform<kBlock, kInverse>(
      [&](auto l) HWY_ATTR {
        const int squared = k * k + frequency(l) * frequency(l);
        const bool in_band =
            frequency(l) < kBand && squared >= kLowestSquaredFrequency && squared <= kHighestSquaredFrequency;
        return in_band ? boosted(spectrum[l]) : zero;
      },
      column);
  unrolled<kBlock>([&](auto y) HWY_ATTR { blocks[y][k] = column[y]; });
}

/// The extremes of each block's even and odd samples.
struct BlockExtremes {
  Shorts lowest;
  Shorts highest;
};

/// Leaves samples 4k to 4k + 3 in row[k], as 16-bit pairs. By Parseval's theorem they lie within +-900.
HWY_FLATTEN HWY_NOINLINE void restore_row(Row& row, BlockExtremes& range) {
  ComplexLanes spectrum[16];
  unrolled<16>([&](auto k) HWY_ATTR {
    if constexpr (k() < kBand) {
      spectrum[k] = row[k];
    } else {
      spectrum[k] = {hn::Zero(kInts), hn::Zero(kInts)};
    }
  });
  convert_real_spectrum<kInverse>(spectrum);
  // The constant term reaches every sample unrounded, so it carries the half that rounds them.
  spectrum[0] = {hn::Add(spectrum[0].re, hn::Set(kInts, 512)), hn::Add(spectrum[0].im, hn::Set(kInts, 512))};
  ComplexLanes samples[16];
  transform<16, kInverse>([&](auto k) HWY_ATTR { return spectrum[k]; }, samples);
  BlockExtremes seen = range;
  unrolled<16>([&](auto k) HWY_ATTR {
    const Shorts pair = hn::OddEven(hn::BitCast(kShorts, hn::ShiftLeft<6>(samples[k].im)),
                                    hn::BitCast(kShorts, hn::ShiftRight<10>(samples[k].re)));
    seen = {hn::Min(seen.lowest, pair), hn::Max(seen.highest, pair)};
    (k % 2 == 0 ? row[k / 2].re : row[k / 2].im) = hn::BitCast(kInts, pair);
  });
  range = seen;
}

/// Stretches each block to the range 0 to 251 and tapers it towards its edges, which leaves pixels in the rows.
HWY_FLATTEN HWY_NOINLINE void stretch(Blocks& blocks, const BlockExtremes& range) {
  const Ints lowest =
      hn::ShiftRight<16>(hn::BitCast(kInts, hn::Min(range.lowest, hn::Reverse2(kShorts, range.lowest))));
  const Ints highest =
      hn::ShiftRight<16>(hn::BitCast(kInts, hn::Max(range.highest, hn::Reverse2(kShorts, range.highest))));
  const Ints span = hn::Max(hn::Sub(highest, lowest), hn::Set(kInts, 16));
  const Ints base = hn::Sub(lowest, hn::ShiftRight<1>(hn::Sub(span, hn::Sub(highest, lowest))));
  const Shorts bases = pairs_of(base, base);
  const auto scale = hn::Div(hn::Set(kFloats, 1.0F / 256), hn::ConvertTo(kFloats, span));
  // Gives the rounded quotient in the lowest byte. Ties lie on multiples of 128, so the middle between two of those
  // rounds the same way as the product, and is far enough from a tie for single precision.
  const auto divided = [&](Ints product) HWY_ATTR {
    const Ints middle = hn::OrAnd(hn::Set(kInts, 64), product, hn::Set(kInts, -128));
    return hn::BitCast(kInts, hn::MulAdd(hn::ConvertTo(kFloats, middle), scale, hn::Set(kFloats, 0x1p23F)));
  };
  for (int y = 0; y < kBlock; ++y) {
    Row& row = blocks[y];
    const Shorts down = hn::Set(kShorts, static_cast<std::int16_t>(taper(y)));
    Ints quads[8];
    unrolled<8>([&](auto k) HWY_ATTR {
      const Shorts left = hn::Mul(hn::Sub(hn::BitCast(kShorts, row[k].re), bases), down);
      const Shorts right = hn::Mul(hn::Sub(hn::BitCast(kShorts, row[k].im), bases), down);
      const Shorts even = pairs_of(divided(pair_products(left, pairs_of(251 * taper(4 * k), 0))),
                                   divided(pair_products(right, pairs_of(251 * taper(4 * k + 2), 0))));
      const Shorts odd = pairs_of(divided(pair_products(left, pairs_of(0, 251 * taper(4 * k + 1)))),
                                  divided(pair_products(right, pairs_of(0, 251 * taper(4 * k + 3)))));
      quads[k] = hn::BitCast(kInts, hn::Or(even, hn::ShiftLeft<8>(odd)));
    });
    hn::StoreInterleaved4(quads[0], quads[1], quads[2], quads[3], kInts, words(row, 0));
    hn::StoreInterleaved4(quads[4], quads[5], quads[6], quads[7], kInts, words(row, 1));
  }
}

void filter(Blocks& blocks) {
  for (Row& row : blocks) transform_row(row);
  for (int k = 0; k < kBand; ++k) filter_column(blocks, k);
  BlockExtremes range{hn::Set(kShorts, INT16_MAX), hn::Set(kShorts, INT16_MIN)};
  for (Row& row : blocks) restore_row(row, range);
  stretch(blocks, range);
}

void copy_block(const std::uint8_t* corner, std::ptrdiff_t stride, Blocks& blocks, int lane) {
  for (Row& row : blocks) {
    unrolled<2>([&](auto half) HWY_ATTR {
      hn::Store(hn::Not(hn::LoadU(kPieceBytes, corner + half * kPiece)), kPieceBytes, piece(row, half, lane));
    });
    corner += stride;
  }
}

void subtract_block(Blocks& blocks, int lane, std::uint8_t* corner, std::ptrdiff_t stride) {
  for (Row& row : blocks) {
    unrolled<2>([&](auto half) HWY_ATTR {
      std::uint8_t* pixels = corner + half * kPiece;
      hn::StoreU(hn::Sub(hn::LoadU(kPieceBytes, pixels), hn::Load(kPieceBytes, piece(row, half, lane))), kPieceBytes,
                 pixels);
    });
    corner += stride;
  }
}

void enhance(const Raster& image, Raster& enhanced) {
  const int across = (image.width() + kOverlap - 1) / kBlockStep + 1;
  const int down = (image.height() + kOverlap - 1) / kBlockStep + 1;
  Plane<std::uint8_t> source(across * kBlockStep + kOverlap, down * kBlockStep + kOverlap, 255);
  Plane<std::uint8_t> blend(source.width(), source.height(), 255);
  for (int y = 0; y < image.height(); ++y) std::copy_n(image.row(y), image.width(), &source(kOverlap, y + kOverlap));

  const auto corner = [&](Plane<std::uint8_t>& plane, int block) {
    return &plane(block % across * kBlockStep, block / across * kBlockStep);
  };
  Blocks blocks;
  for (int first = 0; first < across * down; first += kIntLanes) {
    const int count = std::min(kIntLanes, across * down - first);
    for (int lane = 0; lane < count; ++lane) copy_block(corner(source, first + lane), source.stride(), blocks, lane);
    filter(blocks);
    for (int lane = 0; lane < count; ++lane) subtract_block(blocks, lane, corner(blend, first + lane), blend.stride());
  }
  for (int y = 0; y < image.height(); ++y) std::copy_n(&blend(kOverlap, y + kOverlap), image.width(), enhanced.row(y));
}

}  // namespace
}  // namespace ridgeq::minutiae::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq::minutiae {

HWY_EXPORT(enhance);

Raster enhanced_image(const Raster& image) {
  Raster enhanced(image.width(), image.height(), 0);
  HWY_DYNAMIC_DISPATCH(enhance)(image, enhanced);
  return enhanced;
}

}  // namespace ridgeq::minutiae
#endif
