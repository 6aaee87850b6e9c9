#include "assess/guards.hpp"

#include "core/base/text.hpp"
#include "core/contact/scan.hpp"
#include "core/image/warp.hpp"
#include "ridgeq/capture.hpp"

void ridgeq::check(const AssessOptions& options) {
  constexpr int kLastPosition = 15;
  if (options.ppi && !(*options.ppi >= contact::kLowestPpi && *options.ppi <= contact::kHighestPpi)) {
    throw Error(concat("give a resolution from ", static_cast<int>(contact::kLowestPpi), " to ",
                       static_cast<int>(contact::kHighestPpi), " ppi"));
  }
  if (options.position && (*options.position < 0 || *options.position > kLastPosition)) {
    throw Error(concat("give an ISO finger position from 0 to ", kLastPosition));
  }
  // 101 accepts nothing.
  if (options.min_score && (*options.min_score < 0 || *options.min_score > 101))
    throw Error("give a lowest score from 0 to 101");
}

namespace ridgeq::pipeline {

void check(const ImageView& image) {
  if (image.planes[0].data == nullptr || image.width <= 0 || image.height <= 0)
    throw Error("the image has no pixels; give a pointer, a width and a height");
  if (image.video_range && bytes_per_pixel(image.format) != 1)
    throw Error("only grey and YUV frames can have video range");
  const int planes = image.format == PixelFormat::i420 ? 3 : image.format >= PixelFormat::nv21 ? 2 : 1;
  const int chroma_bytes = (image.width + 1) / 2 * (planes == 2 ? 2 : 1);
  for (int plane = 0; plane < planes; ++plane) {
    const auto [data, stride] = image.planes[plane];
    if (data == nullptr) throw Error("give the luma and the chroma of a YUV frame, and both chroma planes of I420");
    if (stride < (plane == 0 ? std::ptrdiff_t{image.width} * bytes_per_pixel(image.format) : chroma_bytes)) {
      throw Error("an image's stride must be at least the bytes of one row");
    }
  }
}

std::string excess_of(const ImageView& image) {
  if (std::max(image.width, image.height) > kMaxImageSide)
    return concat("a side is longer than ", kMaxImageSide, " pixels; crop the image");
  const std::int64_t stride = std::ranges::max(image.planes, {}, &ImageView::Buffer::stride).stride;
  return stride > kMaxSourceBytes / image.height ? "the image takes 2 GiB or more; crop it" : "";
}

Assessment failure(Status status, std::string message) {
  Assessment assessment;
  assessment.status = status;
  assessment.message = std::move(message);
  assessment.verdict = Verdict::retake;
  return assessment;
}

Assessment photo_without_finger() {
  Assessment none =
      failure(Status::no_finger, "no fingertip was found; bring the whole pad of a straight finger into the frame");
  none.input = Input::photo;
  return none;
}

}  // namespace ridgeq::pipeline
