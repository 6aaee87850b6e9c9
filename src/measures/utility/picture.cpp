#include "measures/utility/picture.hpp"

#include <numeric>

#include "image/opencv.hpp"
#include "ridges/plane_geometry.hpp"
#include "ridges/texture.hpp"

namespace ridgeq::measures::utility {
namespace {

using ridges::Vector;

constexpr int kBlock = 8;
constexpr int kMargin = 2;
constexpr double kPooling = 1.3;  // In blocks.
// The share of a photo's fingertip whose inscribed ellipse is clear of the finger's outline.
const cv::Rect2f kPad(0.11F, 0.08F, 0.78F, 0.88F);

/// For each block, the mean squared Laplacian, and before it the part that has a direction, as a vector at twice its
/// angle. Noise has none, and so adds nothing to that part.
template <int kStep>
cv::Mat3f bends(const cv::Mat1f& grey) {
  cv::Mat3f blocks((grey.size() - cv::Size(2 * kMargin, 2 * kMargin)) / kBlock);
  cv::Mat1f sums(3, blocks.cols * kBlock);
  for (int row = 0; row < blocks.rows; ++row) {
    sums = 0;
    const std::array<float*, 3> sum{sums[0], sums[1], sums[2]};
    for (int y = kMargin + row * kBlock; y < kMargin + (row + 1) * kBlock; y += 2) {
      const float* above = grey[y - kStep] + kMargin;
      const float* here = grey[y] + kMargin;
      const float* below = grey[y + kStep] + kMargin;
#pragma GCC ivdep
      for (int x = 0; x < sums.cols; ++x) {
        const float across = here[x - kStep] + here[x + kStep] - 2 * here[x];
        const float down = above[x] + below[x] - 2 * here[x];
        const float aslant = (above[x - kStep] + below[x + kStep] - above[x + kStep] - below[x - kStep]) / 2;
        sum[0][x] += (across + down) * (across - down);
        sum[1][x] += (across + down) * aslant;
        sum[2][x] += (across + down) * (across + down);
      }
    }
    for (int column = 0; column < blocks.cols; ++column) {
      for (int part = 0; part < 3; ++part) {
        const float* first = sum[part] + static_cast<std::ptrdiff_t>(column) * kBlock;
        blocks(row, column)[part] = std::accumulate(first, first + kBlock, 0.F) * (2.F / (kBlock * kBlock));
      }
    }
  }
  return ridges::blurred(blocks, kPooling);
}

cv::Mat1b pad_of(const cv::Mat1b& fingertip) {
  const cv::Size2f size = fingertip.size();
  return fingertip(cv::Rect(cv::Point(cvFloor(kPad.x * size.width), cvFloor(kPad.y * size.height)),
                            cv::Size(cvFloor(kPad.width * size.width), cvFloor(kPad.height * size.height))));
}

/// 1 well inside the ellipse that fills `size`, and 0 outside it.
float within_ellipse(cv::Size size, int x, int y) {
  const auto from_middle = [](int at, int side) {
    return static_cast<float>(2 * at + 1 - side) / static_cast<float>(side);
  };
  return ridges::ramp(1 - squared(Vector{from_middle(x, size.width), from_middle(y, size.height)}), 0, 0.25F);
}

Vector direction_in(const cv::Vec3f& block) { return {block[0], block[1]}; }

}  // namespace

Picture picture_of(Sample& sample) {
  keep_opencv_on_this_thread();
  cv::Mat1f grey;
  (sample.is_photo() ? pad_of(as_mat(sample.plain())) : as_mat(sample.crop())).convertTo(grey, CV_32F);
  if (std::min(grey.cols, grey.rows) < kBlock + 2 * kMargin) return {};
  const cv::Mat3f fine = bends<1>(grey);
  cv::GaussianBlur(grey, grey, {5, 5}, 0);
  const cv::Mat3f coarse = bends<2>(grey);

  // Weighted by itself, so that blank surroundings of any size leave it alone.
  Vector moments;
  for (const cv::Vec3f& block : coarse) moments += {squared(direction_in(block)), length(direction_in(block))};
  const float typical = std::sqrt(moments.x / (moments.y + 1)) + 1e-3F;

  float weights = 1e-3F;
  float fineness = 0;
  Picture sums;
  for (int y = 0; y < coarse.rows; ++y) {
    for (int x = 0; x < coarse.cols; ++x) {
      const Vector direction = direction_in(coarse(y, x));
      const float signal = std::sqrt(length(direction));
      const float weight =
          sample.is_photo() ? within_ellipse(coarse.size(), x, y) : ridges::ramp(signal / typical, 0.17F, 0.5F);
      weights += weight;
      sums.signal += weight * signal;
      sums.order += weight * signal * signal / (coarse(y, x)[2] + 0.05F);
      fineness += weight * dot(direction_in(fine(y, x)), unit(direction)) / (signal + 0.1F);
    }
  }
  // Where there is hardly a signal, what detail there is comes from rounding.
  const float crispness = std::sqrt(std::max(fineness, 0.F) / (sums.signal + weights));
  return {sums.signal / weights, crispness, sums.order / weights};
}

}  // namespace ridgeq::measures::utility
