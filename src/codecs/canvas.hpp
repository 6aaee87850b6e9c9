#pragma once

#include <array>
#include <vector>

#include "codecs/decoding.hpp"

namespace ridgeq::codecs {

/// The samples that a format's reader delivers.
struct SampleLayout {
  int channels = 1;  ///< Grey; grey and alpha; RGB; RGBA.
  int maximum = 255;
  bool zero_is_white = false;  ///< Of grey.
  bool premultiplied = false;
  int other_channels = 0;  ///< After those of each pixel. They hold neither colour nor alpha, and are passed over.
};

inline constexpr SampleLayout kBlackOnWhiteBits{.maximum = 1, .zero_is_white = true};

using Rgba = std::array<std::uint8_t, 4>;

/// Turns rows of any depth and colour type into an 8-bit image, so that all formats do it in the same way.
class Canvas {
 public:
  Canvas(Decoding& decoding, std::int64_t width, std::int64_t height, SampleLayout layout);

  /// For rows of indices into `palette`.
  Canvas(Decoding& decoding, std::int64_t width, std::int64_t height, std::span<const Rgba> palette);

  void set_row(int y, const std::uint8_t* samples);
  void set_row(int y, const std::uint16_t* samples);

  /// Samples of `bits` each (1 to 16), packed from the high bit of each byte.
  void set_packed_row(int y, const std::uint8_t* bytes, int bits);

  /// Fills the image from rows without padding but to a whole byte. Fails if there are too few.
  void set_packed_rows(Bytes rows, int bits);

  /// Moves the image into `capture`, and notes how it was stored.
  void finish(Capture& capture);

 private:
  void store_deep(int y, std::span<const std::uint16_t> samples);
  /// Darkens the first `rows`, as if they had been stored without `bits` low bits.
  void drop_low_bits(int bits, int rows);
  void store(int y, const std::uint8_t* samples);

  SampleLayout layout_;
  bool as_nfiq2_;
  Image image_;
  std::vector<std::uint8_t> levels_;  ///< What each stored sample stands for; empty if for itself.
  std::vector<std::uint8_t> row_;
  std::vector<std::uint16_t> unpacked_;
  int channels_per_sample_ = 1;  ///< More for a colour palette.
  /// Set for 16-bit samples, of which a sensor may have filled only the low 8, 10, 12 or 14. It grows as rows come.
  std::optional<int> dropped_bits_;
  bool deepened_ = true;  ///< Every 16-bit sample so far is an 8-bit one, shifted or scaled.
};

/// Bytes in a row of `samples` with `bits` each.
constexpr std::size_t packed_size(std::size_t samples, int bits) { return (samples * bits + 7) / 8; }

}  // namespace ridgeq::codecs
