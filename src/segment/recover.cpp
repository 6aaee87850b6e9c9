#include "segment/recover.hpp"

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "image/opencv.hpp"
#include "image/ridge_flow.hpp"

namespace ridgeq::segment {
namespace {

// In pixels.
constexpr float kAlongRidges = 4.5F;
constexpr float kShading = 3;
constexpr float kContrastReach = 6;
constexpr int kEdgeMargin = 6;  // Every ridge ends at the foreground's edge.

constexpr int kLeastQuality = 55;  // Below it, most are false.
constexpr float kEvenGrey = 128;

/// Each flow cell's angle across the ridges.
cv::Mat1f normals_of(const Segmentation& blocks) {
  RidgeFlow flow;
  const cv::Mat1f doubled = 2 * blocks.orientation + std::numbers::pi;
  cv::polarToCart(cv::Mat1f(blocks.response + 1e-3), doubled, flow.cosine, flow.sine);
  for (cv::Mat1f* part : {&flow.cosine, &flow.sine}) cv::resize(*part, *part, doubled.size() * (kBlock / kFlowCell));
  return flow.normals();
}

bool is_well_within(const cv::Mat1b& mask, cv::Point at) {
  const int r = kEdgeMargin;
  const int d = kEdgeMargin * 3 / 4;
  const std::array<cv::Point, 9> around{{{0, 0}, {r, 0}, {d, d}, {0, r}, {-d, d}, {-r, 0}, {-d, -d}, {0, -r}, {d, -d}}};
  return std::ranges::all_of(around, [&](cv::Point step) {
    return (at + step).inside({{}, mask.size()}) && mask(at + step) != 0;
  });
}

}  // namespace

cv::Mat1b recovered_ridges(GreyView print, const Segmentation& blocks) {
  cv::Mat1b recovered(blocks.size, static_cast<std::uint8_t>(kEvenGrey));
  if (blocks.finger.empty()) return recovered;
  const cv::Rect covered = blocks.covered();
  const cv::Size beyond = blocks.finger.size() * kBlock - covered.size();
  cv::Mat1b grey;
  cv::copyMakeBorder(as_mat(print)(covered), grey, 0, beyond.height, 0, beyond.width,
                     cv::BORDER_REFLECT | cv::BORDER_ISOLATED);
  cv::Mat1f ridges;
  grey.convertTo(ridges, CV_32F);
  ridges -= cells_to_pixels(blur_cells(cell_means(ridges), kShading));
  ridges = smooth_along_ridges(ridges, normals_of(blocks), kAlongRidges);

  cv::Mat1f deviation;
  cv::sqrt(blur_cells(cell_means(ridges.mul(ridges)), kContrastReach), deviation);
  cv::Mat1f touched;
  cv::resize(blocks.finger, touched, deviation.size());
  cv::Mat1f gain = 45 / (deviation + 2);
  gain.setTo(0, touched <= 0);
  cv::multiply(ridges, cells_to_pixels(gain), ridges);
  ridges(covered - blocks.origin).convertTo(recovered(covered), CV_8U, 1, kEvenGrey);
  return recovered;
}

std::vector<minutiae::Minutia> foreground_minutiae(GreyView print, const Segmentation& blocks) {
  std::vector<minutiae::Minutia> found = minutiae::extract_whole(grey_view(recovered_ridges(print, blocks)));
  const cv::Mat1b mask = blocks.mask();
  std::erase_if(found, [&](const minutiae::Minutia& minutia) {
    return minutia.quality < kLeastQuality || !is_well_within(mask, {minutia.x, minutia.y});
  });
  return found;
}

}  // namespace ridgeq::segment
