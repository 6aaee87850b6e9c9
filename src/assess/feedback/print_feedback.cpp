#include "assess/feedback/print_feedback.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

namespace ridgeq::feedback {
namespace {

constexpr float kBlockSide = segment::kBlock * 25.4F / kPrintPpi;
constexpr float kBlockArea = kBlockSide * kBlockSide;

/// -1 for a block at the frame's first edge, 1 for one at its last, and otherwise 0.
float edge_of(float centre, int size) {
  return (centre >= static_cast<float>(size - segment::kBlock) ? 1.F : 0.F) - (centre < segment::kBlock ? 1.F : 0.F);
}

/// The area of the blocks for which `holds(row, column)`.
template <typename Test>
float area_where(const segment::Segmentation& blocks, const Test& holds) {
  int count = 0;
  for (int row = 0; row < blocks.finger.rows; ++row) {
    for (int column = 0; column < blocks.finger.cols; ++column) count += holds(row, column) ? 1 : 0;
  }
  return kBlockArea * static_cast<float>(count);
}

float residue_area(const segment::Segmentation& blocks, float finger_amplitude) {
  return area_where(blocks, [&](int row, int column) {
    return blocks.region(row, column) == segment::Region::residue && blocks.response(row, column) > 0.4F &&
           blocks.amplitude(row, column) > 0.18F * finger_amplitude;
  });
}

float flooded_area(const segment::Segmentation& blocks, float finger_amplitude) {
  constexpr float kSureOdds = 5;  // The shade around a finger is dark and even too.
  const double grey = cv::mean(blocks.grey, blocks.finger > 0)[0];
  return area_where(blocks, [&](int row, int column) {
    return blocks.finger(row, column) > kSureOdds && blocks.grey(row, column) < grey &&
           blocks.amplitude(row, column) < 0.35F * finger_amplitude;
  });
}

}  // namespace

PrintConditions measure_print(const segment::Segmentation& blocks) {
  std::vector<float> amplitudes;
  cv::Point2d centres;
  cv::Point2f edges;
  cv::Vec3d skin;
  for (int row = 0; row < blocks.finger.rows; ++row) {
    for (int column = 0; column < blocks.finger.cols; ++column) {
      if (blocks.finger(row, column) <= 0) continue;
      const cv::Point2f centre = blocks.centre(row, column);
      centres += cv::Point2d(centre);
      edges += cv::Point2f(edge_of(centre.x, blocks.size.width), edge_of(centre.y, blocks.size.height));
      skin += cv::Vec3d(blocks.clarity(row, column), blocks.dryness(row, column), blocks.wetness(row, column));
      amplitudes.push_back(blocks.amplitude(row, column));
    }
  }
  if (amplitudes.empty()) return {};
  const auto count = static_cast<double>(amplitudes.size());
  const auto quartile = amplitudes.begin() + std::ssize(amplitudes) * 3 / 4;
  std::ranges::nth_element(amplitudes, quartile);
  const cv::Point2d centre = centres / count;
  const cv::Vec3f means = skin / count;
  return {
      .area = kBlockArea * static_cast<float>(count),
      .residue_area = residue_area(blocks, *quartile),
      .flooded_area = flooded_area(blocks, *quartile),
      .offset = static_cast<float>(std::hypot(centre.x / blocks.size.width - 0.5, centre.y / blocks.size.height - 0.5)),
      .cut = static_cast<float>(cv::norm(edges) / std::sqrt(count)),
      .amplitude = *quartile,
      .clarity = means[0],
      .dryness = means[1],
      .wetness = means[2]};
}

std::vector<Feedback> for_print(const PrintConditions& print) {
  if (!print.shows_finger()) return {Feedback::small_area};
  std::vector<Feedback> codes;
  // A finger over the edge is small too, but pressing harder would not help.
  if (print.offset > (print.cut > 0.8F ? 0.18F : 0.3F)) {
    codes.push_back(Feedback::off_centre);
  } else if (print.area < 108) {
    codes.push_back(Feedback::small_area);
  }
  // In a very faint print, noise looks like dry skin. Thin or thick ridges are no fault while they stay whole and
  // apart.
  if (print.amplitude < 30 && print.dryness < 0.5F) {
    codes.push_back(Feedback::low_contrast);
  } else if (print.dryness > 0.28F && print.clarity < 0.67F) {
    codes.push_back(Feedback::too_dry);
  } else if (print.wetness > 0.3F && print.flooded_area > 0.045F * print.area) {
    codes.push_back(Feedback::too_wet);
  }
  if (print.residue_area > 25) codes.push_back(Feedback::residue);
  return codes;
}

}  // namespace ridgeq::feedback
