#include "core/quality/feedback/print_feedback.hpp"

#include <algorithm>
#include <cmath>

namespace ridgeq::feedback {
namespace {

constexpr float kBlockSide = segment::kBlock * 25.4F / kPrintPpi;
constexpr float kBlockArea = kBlockSide * kBlockSide;

/// -1 for a block at the frame's first edge, 1 for one at its last, and otherwise 0.
float edge_of(float centre, int size) {
  return (centre >= static_cast<float>(size - segment::kBlock) ? 1.F : 0.F) - (centre < segment::kBlock ? 1.F : 0.F);
}

}  // namespace

PrintConditions measure_print(const segment::Segmentation& blocks) {
  std::vector<float> amplitudes;
  Vector centres;
  Vector edges;
  for (int y = 0; y < blocks.finger.height(); ++y) {
    for (int x = 0; x < blocks.finger.width(); ++x) {
      if (blocks.finger(x, y) <= 0) continue;
      const Vector centre = blocks.to_print()(position(x, y));
      centres += {centre.x / blocks.size.width - 0.5F, centre.y / blocks.size.height - 0.5F};
      edges += {edge_of(centre.x, blocks.size.width), edge_of(centre.y, blocks.size.height)};
      amplitudes.push_back(blocks.amplitude(x, y));
    }
  }
  if (amplitudes.empty()) return {};

  const auto count = static_cast<float>(amplitudes.size());
  const auto quartile = amplitudes.begin() + std::ssize(amplitudes) * 3 / 4;
  std::ranges::nth_element(amplitudes, quartile);
  const auto mean = [&](const FloatPlane& values) { return static_cast<float>(blocks.mean_in_finger(values)); };
  PrintConditions print{.area = kBlockArea * count,
                        .offset = length(centres) / count,
                        .cut = length(edges) / std::sqrt(count),
                        .amplitude = *quartile,
                        .clarity = mean(blocks.clarity),
                        .dryness = mean(blocks.dryness),
                        .wetness = mean(blocks.wetness)};

  constexpr float kSureOdds = 5;  // The shade around a finger is dark and even too.
  const auto add_block = [&, usual_grey = mean(blocks.grey)](float finger, float residue, float response,
                                                             float amplitude, float grey) {
    if (finger <= 0 && residue > 0 && response > 0.4F && amplitude > 0.18F * print.amplitude)
      print.residue_area += kBlockArea;
    if (finger > kSureOdds && grey < usual_grey && amplitude < 0.35F * print.amplitude)
      print.flooded_area += kBlockArea;
  };
  for_each_pixel(add_block, blocks.finger, blocks.residue, blocks.response, blocks.amplitude, blocks.grey);
  return print;
}

std::vector<Feedback> for_print(const PrintConditions& print) {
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
