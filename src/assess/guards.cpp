#include "assess/guards.hpp"

#include <fmt/core.h>

namespace ridgeq::pipeline {
namespace {

constexpr double kLeastPpi = 100;
constexpr double kMostPpi = 10000;
constexpr int kLastPosition = 15;
constexpr int kLongestSide = 32000;  // OpenCV's warps count in 16 bits.

}  // namespace

void check(const AssessOptions& options) {
  if (options.ppi && !(*options.ppi >= kLeastPpi && *options.ppi <= kMostPpi)) {
    throw Error(fmt::format("give a resolution from {} to {} ppi", kLeastPpi, kMostPpi));
  }
  if (options.position && (*options.position < 0 || *options.position > kLastPosition)) {
    throw Error(fmt::format("give an ISO finger position from 0 to {}", kLastPosition));
  }
}

void check(const ImageView& image) {
  if (image.planes[0].data == nullptr || image.width <= 0 || image.height <= 0) throw Error("the image has no pixels");
  if (image.width <= kLongestSide && image.height <= kLongestSide) return;
  throw TooLarge(fmt::format("a side is longer than {} pixels; crop the image", kLongestSide));
}

Assessment failure(Status status, std::string message) {
  Assessment assessment;
  assessment.status = status;
  assessment.message = std::move(message);
  return assessment;
}

Assessment photo_without_finger() {
  Assessment none =
      failure(Status::no_finger, "no fingertip was found; bring the whole pad of a straight finger into the frame");
  none.input = Input::photo;
  return none;
}

}  // namespace ridgeq::pipeline
