#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ridgeq/export.h"
#include "ridgeq/image.hpp"

namespace ridgeq {

// A file past one of these limits is refused before its pixels are allocated.
inline constexpr std::int64_t kMaxImagePixels = std::int64_t{1} << 28;
inline constexpr int kMaxImageSide = 32000;
inline constexpr std::int64_t kMaxDecodedBytes = std::int64_t{1} << 30;  ///< Of all the images of one file.
inline constexpr int kMaxImagesPerFile = 1000;

enum class ImageFormat : std::uint8_t { raw, png, jpeg, lossless_jpeg, jpeg2000, wsq, tiff, bmp, pnm, heic, webp, gif };

/// `ansi_nist_retired` stands for Types 3, 5 and 6, and `iso_2005` also for its twin, INCITS 381.
enum class RecordType : std::uint8_t {
  none,
  ansi_nist_type_4,
  ansi_nist_type_14,
  ansi_nist_retired,
  iso_2005,
  iso_2011,
  iso_39794
};

/// A resolution exactly as it is stated, be it ever so unlikely.
struct RIDGEQ_API Density {
  /// `absent`: there is no such field. `unitless`: it only gives the pixels' shape.
  enum class Unit : std::uint8_t { absent, unitless, inch, centimetre, metre };

  double x = 0;
  double y = 0;
  Unit unit = Unit::absent;

  [[nodiscard]] double x_ppi() const { return x * units_per_inch(); }  ///< 0 without a unit.
  [[nodiscard]] double y_ppi() const { return y * units_per_inch(); }

  /// The horizontal resolution in whole ppi; empty without a unit, or for a screen's default (1, 72, 96).
  [[nodiscard]] std::optional<double> known_ppi() const;

 private:
  [[nodiscard]] double units_per_inch() const;
};

/// How an image was stored.
struct Origin {
  ImageFormat format = ImageFormat::raw;
  RecordType record = RecordType::none;
  Density density;         ///< The image's own.
  Density record_density;  ///< That of the record around it.
  int bits = 8;            ///< Of a sample. A palette counts as its entries: 8 bits, and 1 channel if all are grey.
  int channels = 1;        ///< Alpha included.

  /// It was anything but one channel of 8 bits or 1 bit.
  [[nodiscard]] bool converted() const { return channels != 1 || (bits != 8 && bits != 1); }
};

/// Where a slap's record says that one of its fingers lies, in the image's pixels.
struct FingerBox {
  int position = 0;
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  bool operator==(const FingerBox&) const = default;
};

/// What a record says of the fingers of a slap. They are named by their ISO positions.
struct SlapNotes {
  std::vector<int> absent;   ///< Not in the image.
  std::vector<int> partial;  ///< Injured or partly amputated, and so perhaps not in the image.
  std::vector<FingerBox> boxes;
};

/// One image of a file, with what the file says about it.
struct Capture {
  Image image;  ///< Grey, RGB or, from a JPEG, I420. A colour image whose pixels are all grey comes as grey.
  Orientation orientation = Orientation::upright;
  std::optional<double> ppi;    ///< The record's, else the image's. Empty where there is none, or a screen's default.
  std::optional<int> position;  ///< The ISO finger position, from a record.
  bool from_record = false;     ///< From an ANSI/NIST or ISO record.
  bool is_print = false;        ///< Its format or record says that it is a scanner's print.
  bool contactless = false;     ///< Its record says so: it may be a photo, whatever its format and resolution.
  SlapNotes slap;
  Origin origin;

  [[nodiscard]] ImageView view() const {
    ImageView view = image.view();
    view.orientation = orientation;
    return view;
  }
};

enum class DecodeStatus : std::uint8_t { ok, unreadable, too_large };

/// One image of a file, or why it could not be read. A record's position and type are set either way.
struct Decoded {
  DecodeStatus status = DecodeStatus::ok;
  std::string message;
  Capture capture;
};

/// The message for a file in none of the known formats.
inline constexpr std::string_view kUnknownFormat =
    "not an image or fingerprint record of a known format; give PNG, JPEG, WSQ, JPEG 2000, TIFF, BMP, PNM, HEIC, "
    "WebP, GIF, ANSI/NIST, ISO 19794-4 or 39794-4, CBEFF, or the size of raw pixels";

/// The message for a sound record without any.
inline constexpr std::string_view kNoFingerImage =
    "the file holds no finger image; give one with Type-4 or Type-14 records, or the image itself";

struct DecodeOptions {
  enum class Colour : std::uint8_t {
    cheapest,  ///< A colour JPEG stays I420, which saves time and half the memory. Transparent is white.
    rgb,       ///< Always grey or RGB. Transparent is white.
    nfiq2,     ///< Always grey, by the arithmetic of NIST's nfiq2, which ignores alpha.
  };

  Colour colour = Colour::cheapest;
  std::int64_t max_pixels = kMaxImagePixels;  ///< Of one image. It can only be lowered.

  /// If set, a file of no known format, or of exactly this many bytes, is bare pixels. Its length tells which: 8-bit
  /// grey, 16-bit little-endian grey, RGB, RGBA, 4-bit grey with the high half first, or 1 bit with 1 for black.
  int raw_width = 0;
  int raw_height = 0;
};

/// Every finger image in a file's bytes, whose format is told from their content. Never empty, and never throws.
RIDGEQ_API std::vector<Decoded> decode(Bytes file, const DecodeOptions& options = {});

/// As decode(), but hands over each image before it decodes the next, so that only one is in memory. Throws only what
/// `take` throws.
RIDGEQ_API void decode_each(Bytes file, const DecodeOptions& options, const std::function<void(Decoded)>& take);

/// A grey or RGB image as PNG, tagged with `ppi` if given.
RIDGEQ_API std::vector<std::uint8_t> encode_png(const ImageView& image, std::optional<int> ppi = {});

/// A grey or RGB image as JPEG.
RIDGEQ_API std::vector<std::uint8_t> encode_jpeg(const ImageView& image, int quality = 92);

/// A grey image as WSQ, by the specification's encoder number two. Throws Error for a side under 65 pixels.
RIDGEQ_API std::vector<std::uint8_t> encode_wsq(const ImageView& image, int ppi = 500, double bits_per_pixel = 0.75);

}  // namespace ridgeq
