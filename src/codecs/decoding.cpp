#include "codecs/decoding.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

namespace ridgeq::codecs {
namespace {

/// With the image itself, this keeps the reading of any file under 2 GB.
constexpr double kMaxWorkingBytes = 1.25 * (1 << 30);

[[noreturn]] void too_large(const std::string& message) { throw Failure(DecodeStatus::too_large, message); }

void spend(std::int64_t& budget, std::int64_t amount) {
  if (amount > budget) {
    too_large(fmt::format("the file's images are past the limit of {} MiB in all; split it", kMaxDecodedBytes >> 20));
  }
  budget -= amount;
}

/// A photo's thousands of page faults would add a fifth to its decoding.
void prefer_huge_pages([[maybe_unused]] Image& image) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = 2 << 20;
  void* start = image.row(0);
  std::size_t size = image.size();
  if (size >= 2 * kHugePage && std::align(kHugePage, kHugePage, start, size) != nullptr) {
    madvise(start, size / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace

void unreadable(std::string_view message) { throw Failure(DecodeStatus::unreadable, std::string(message)); }

void corrupt(std::string_view cause) {
  cause = cause.substr(0, cause.find('\n'));  // Libraries end their messages with one.
  unreadable(fmt::format("the file is damaged ({}); copy or export it again", cause));
}

void cut_off() { unreadable("the file is cut off; copy or export it again"); }

void unsupported(std::string_view feature) {
  unreadable(fmt::format("{} cannot be read; convert the image to PNG", feature));
}

void Decoding::check_size(std::int64_t width, std::int64_t height) const {
  require(width > 0 && height > 0, "an image without pixels");
  if (width > kMaxImageSide || height > kMaxImageSide || width * height > max_pixels_) {
    too_large(fmt::format("{} x {} pixels is past the limit of {} megapixels and {} a side; shrink the image", width,
                          height, max_pixels_ / 1'000'000, kMaxImageSide));
  }
}

void Decoding::admit(std::int64_t width, std::int64_t height, double working_bytes) {
  check_size(width, height);
  spend(working_pixels_left_, width * height);
  if (static_cast<double>(width * height) * working_bytes > kMaxWorkingBytes) {
    too_large(fmt::format("{} x {} pixels need too much memory in this format; convert the image to PNG or JPEG", width,
                          height));
  }
}

Image Decoding::allocate(std::int64_t width, std::int64_t height, PixelFormat format) {
  check_size(width, height);
  const std::int64_t pixels = width * height;
  const std::int64_t bytes = format == PixelFormat::i420 ? pixels * 3 / 2 : pixels * bytes_per_pixel(format);
  spend(bytes_left_, bytes);
  Image image(static_cast<int>(width), static_cast<int>(height), format);
  prefer_huge_pages(image);
  return image;
}

void Decoding::count_images(std::size_t more) { check_image_count(images_ += more); }

void check_image_count(std::size_t images) {
  if (images > kMaxImagesPerFile) too_large(fmt::format("the file has over {} images; split it", kMaxImagesPerFile));
}

}  // namespace ridgeq::codecs
