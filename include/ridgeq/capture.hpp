#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ridgeq/image.hpp"

namespace ridgeq {

/// One image of a file, with what the file says about it.
struct Capture {
  Image image;  ///< Grey or colour, eight bits a sample.
  Orientation orientation = Orientation::upright;
  std::optional<double> ppi;    ///< Empty where the file gives none, or a screen's default.
  std::optional<int> position;  ///< The ISO finger position, from a record.
  bool from_record = false;     ///< From an ANSI/NIST or ISO record.
  bool is_print = false;        ///< Its format or record says that it is a scanner's print.

  [[nodiscard]] ImageView view() const {
    ImageView view = image.view();
    view.orientation = orientation;
    return view;
  }
};

enum class DecodeStatus : std::uint8_t { ok, unreadable, too_large };

/// One image of a file, or why it could not be read.
struct Decoded {
  DecodeStatus status = DecodeStatus::ok;
  std::string message;
  Capture capture;
};

/// Every finger image in a file's bytes, whose format is told from their content. Never empty, and never throws.
std::vector<Decoded> decode(Bytes file);

/// A grey or RGB image as PNG, tagged with `ppi` if given.
std::vector<std::uint8_t> encode_png(const ImageView& image, std::optional<int> ppi = {});

/// A grey or RGB image as JPEG.
std::vector<std::uint8_t> encode_jpeg(const ImageView& image, int quality = 92);

/// A grey image as WSQ.
std::vector<std::uint8_t> encode_wsq(const ImageView& image, int ppi = 500, double bits_per_pixel = 0.75);

}  // namespace ridgeq
