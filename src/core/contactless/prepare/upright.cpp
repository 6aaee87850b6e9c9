#include "core/contactless/prepare/upright.hpp"

#include <algorithm>

#include "core/image/filters.hpp"
#include "core/image/regions.hpp"
#include "core/image/sampling.hpp"

namespace ridgeq::prepare {
namespace {

constexpr int kWidth = UprightFingertip::kFingerWidth;

// Sizes in finger widths.
constexpr float kCropWidth = 1.1F;
constexpr float kShortestCrop = 0.4F;
constexpr float kLongestCrop = 1.45F;
constexpr float kShortestPad = 1.3F;
constexpr float kPadHalfWidth = 0.47F;
constexpr float kRim = 0.04F;

}  // namespace

UprightFingertip turn_upright(const ImageView& photo, const locate::Fingertip& fingertip) {
  const float step = fingertip.width / kWidth;
  const float length = std::clamp(fingertip.length / fingertip.width, kShortestCrop, kLongestCrop);
  const Size size{rounded(kCropWidth * kWidth), rounded(length * kWidth)};
  const Vector down = -step * fingertip.direction;
  const Vector right = photo.mirrored ? right_of(down) : -right_of(down);
  const Affine to_photo{fingertip.tip - (size.width - 1) / 2.0F * right, right, down};

  const Affine from_photo = to_photo.inverse();
  const Vector last = position(photo.upright_width() - 1, photo.upright_height() - 1);
  std::vector<Vector> outline = fingertip.outline;
  for (Vector& point : outline)
    point = from_photo({std::clamp(point.x, 0.0F, last.x), std::clamp(point.y, 0.0F, last.y)});
  return {sample_grey(photo, to_photo, size), polygon_mask(outline, size), to_photo};
}

GreyPlane pad_mask(const UprightFingertip& fingertip) {
  const int rim = rounded(kRim * kWidth);
  GreyPlane pad = eroded(fingertip.mask, rim);
  const auto [width, height] = pad.size();
  const float half_length = std::max<float>(height, kShortestPad * kWidth) / 2;
  for (int y = 0; y < height; ++y) {
    const float below_middle = std::max(0.0F, y / half_length - 1);
    const float half_width = kPadHalfWidth * kWidth * std::sqrt(1 - below_middle * below_middle);
    const int outside = y < rim || y >= height - rim ? width : std::max(0, rounded(fingertip.axis() - half_width));
    std::fill_n(pad.row(y), outside, 0);
    std::fill_n(pad.row(y) + width - outside, outside, 0);
  }
  return pad;
}

}  // namespace ridgeq::prepare
