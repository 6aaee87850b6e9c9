#pragma once

// What the reader and the writer of WSQ share. The specification is the FBI's IAFIS-IC-0110, version 3.1.

#include <array>
#include <cstdint>
#include <vector>

namespace ridgeq::codecs::wsq {

enum Marker : std::uint8_t {
  kStartOfImage = 0xA0,
  kEndOfImage,
  kStartOfFrame,
  kStartOfBlock,
  kTransformTable,
  kQuantisationTable,
  kHuffmanTables,
  kRestartInterval,
  kComment,
  kFirstRestart = 0xB0,
  kLastRestart = 0xB7
};

/// Symbols from 1 up are that many zeros, and those after the escapes a coefficient. An escape's number follows it.
enum Symbol : std::uint8_t {
  kLongestRun = 100,
  kPositive8,
  kNegative8,
  kPositive16,
  kNegative16,
  kRun8,
  kRun16,
  kSmallestCoefficient,
  kZeroCoefficient = 180,
  kLargestCoefficient = 254
};

/// A smaller image would leave a subband empty.
inline constexpr int kSmallestSide = 32;

inline constexpr int kSubbands = 64;
inline constexpr int kCodedSubbands = 60;  ///< The finest diagonal detail is always dropped.
inline constexpr int kBlocks = 3;
inline constexpr std::array<int, kBlocks + 1> kBlockStarts{0, 19, 52, kCodedSubbands};  ///< In subbands.

struct Quantisation {
  struct Bins {
    float width = 0;  ///< 0 for a subband that is dropped.
    float zero_width = 0;
  };

  float bin_centre = 0;
  std::array<Bins, kSubbands> subbands{};
};

/// An analysis filter, by its right half.
struct HalfFilter {
  int length = 0;
  std::vector<float> taps;
};

struct Transform {
  HalfFilter low;
  HalfFilter high;
};

/// A pixel is `sample * scale + shift`.
struct Levels {
  float shift = 0;
  float scale = 1;
};

}  // namespace ridgeq::codecs::wsq
