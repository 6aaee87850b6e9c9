#include "measures/utility/plain_ridges.hpp"

#include "image/ridge_flow.hpp"
#include "ridges/plane_geometry.hpp"
#include "ridges/texture.hpp"

namespace ridgeq::measures::utility {

PlainRidges plain_ridges(GreyView picture) {
  constexpr int kLargestHalf = 200;
  const int half_width = std::min(picture.width * 2 / 5, kLargestHalf);
  const int half_height = std::min(picture.height * 2 / 5, kLargestHalf);
  const ridges::Texture texture = ridges::texture_of(picture.crop(
      {picture.width / 2 - half_width, picture.height / 2 - half_height, 2 * half_width, 2 * half_height}));
  const RidgeFlow flow = RidgeFlow::of(texture.pixels).smoothed(6);
  const cv::Mat1f directed = flow.directed_energy();

  cv::Vec<float, 5> sums;
  float weights = 0;
  const auto off_centre = [](int at, int size) {
    return static_cast<float>(2 * at + 1 - size) / static_cast<float>(size);
  };
  for (int y = 0; y < directed.rows; ++y) {
    for (int x = 0; x < directed.cols; ++x) {
      const ridges::Vector offset{off_centre(x, directed.cols), off_centre(y, directed.rows)};
      const float weight = ridges::ramp(1 - squared(offset), 0, 0.6F);
      const float coherence = directed(y, x) / (flow.energy(y, x) + 1);
      const float contrast = texture.contrast(y, x) * texture.typical;
      const float grey = texture.shading(y * kFlowCell, x * kFlowCell) + 10;
      sums += weight * cv::Vec<float, 5>(coherence, ridges::ramp(coherence, 0.15F, 0.4F),
                                         ridges::ramp(coherence, 0.35F, 0.7F), 100 * coherence * contrast / grey,
                                         std::sqrt(flow.energy(y, x) / 32));
      weights += weight;
    }
  }
  sums /= weights;
  return {sums[0], sums[1], sums[2], sums[3], sums[4]};
}

}  // namespace ridgeq::measures::utility
