#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>

#include "ridgeq/capture.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::codecs {

/// Ends the reading of one image. It never leaves `decode`.
class Failure : public std::runtime_error {
 public:
  Failure(DecodeStatus status, const std::string& message) : std::runtime_error(message), status(status) {}

  DecodeStatus status;
};

/// Throws the Failure of a file that breaks its format's rules.
[[noreturn]] void corrupt(std::string_view cause);
[[noreturn]] void cut_off();
[[noreturn]] void unreadable(std::string_view message);

/// Throws the Failure of a valid file that uses `feature`.
[[noreturn]] void unsupported(std::string_view feature);

inline void require(bool condition, const char* cause_if_not) {
  if (!condition) corrupt(cause_if_not);
}

/// Takes each image of a file as soon as it is decoded.
using ImageSink = std::function<void(Decoded)>;

/// The reading of one file: its options, and what is left of its limits.
class Decoding {
 public:
  explicit Decoding(const DecodeOptions& options)
      : colour_(options.colour), max_pixels_(std::min(options.max_pixels, kMaxImagePixels)) {}

  [[nodiscard]] DecodeOptions::Colour colour() const { return colour_; }

  /// Throws if `more` images would take the file past kMaxImagesPerFile, and counts them otherwise.
  void count_images(std::size_t more);

  /// Throws unless the size is within the limits.
  void check_size(std::int64_t width, std::int64_t height) const;

  /// As check_size, for a decoder that needs `working_bytes` a pixel before it has an image. The work counts against
  /// the file's limit even if it fails, so that many small damaged images cannot take long.
  void admit(std::int64_t width, std::int64_t height, double working_bytes);

  /// The only way to an image's memory, so that the limits hold for every format.
  Image allocate(std::int64_t width, std::int64_t height, PixelFormat format);

 private:
  DecodeOptions::Colour colour_;
  std::int64_t max_pixels_;
  std::size_t images_ = 0;
  std::int64_t bytes_left_ = kMaxDecodedBytes;
  std::int64_t working_pixels_left_ = kMaxDecodedBytes;
};

/// Throws if a file holds more than kMaxImagesPerFile.
void check_image_count(std::size_t images);

/// Runs `read`, which fills in a Capture, and makes a result of its failure.
template <typename Read>
Decoded attempt(const Read& read) {
  Decoded result;
  try {
    read(result.capture);
    return result;
  } catch (const Failure& failure) {
    result.status = failure.status;
    result.message = failure.what();
  } catch (const Error& missing_library) {
    result.status = DecodeStatus::unreadable;
    result.message = missing_library.what();
  } catch (const std::bad_alloc&) {
    result.status = DecodeStatus::too_large;
    result.message = "there is not enough memory for the image; shrink it, or use fewer threads";
  }
  result.capture.image = {};
  return result;
}

}  // namespace ridgeq::codecs
