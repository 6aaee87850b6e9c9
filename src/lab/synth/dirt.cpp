#include "lab/synth/dirt.hpp"

#include <opencv2/imgproc.hpp>

#include "lab/synth/noise.hpp"

namespace ridgeq::synth {

cv::Mat1f make_dirt(Random random, cv::Size size, float dirt) {
  cv::Mat1f cover(size, 0);
  const int specks = cvRound(static_cast<float>(size.area()) * (1e-5F + 1.1e-3F * dirt * dirt));
  const auto anywhere = [&] {
    return cv::Point{random.integer(0, size.width - 1), random.integer(0, size.height - 1)};
  };
  for (int speck = 0; speck < specks; ++speck) {
    const cv::Point at = anywhere();
    if (random.chance(0.08F)) {
      const cv::Point end = at + cv::Point{random.integer(-9, 9), random.integer(-9, 9)};
      cv::line(cover, at, end, random.uniform(0.2F, 0.6F));
    } else {
      const bool smudge = random.chance(0.025F * dirt);
      const float radius = smudge ? random.uniform(12, 45) : random.log_uniform(1.2F, 2.2F + 4 * dirt);
      const float opacity = smudge ? random.uniform(0.15F, 0.45F) : random.uniform(0.2F, 1);
      const int reach = cvCeil(radius);
      const cv::Rect box = cv::Rect(at.x - reach, at.y - reach, 2 * reach + 1, 2 * reach + 1) & cv::Rect({}, size);
      const cv::Mat1f ragged = smooth_noise(random, box.size(), std::max(1.5F, radius / 4));
      for (int y = 0; y < box.height; ++y) {
        for (int x = 0; x < box.width; ++x) {
          const cv::Point2f off = cv::Point2f(box.tl() + cv::Point(x, y) - at) / radius;
          const float here = opacity * smoothstep(1, 0.2F, off.dot(off) * (1.9F + 0.55F * ragged(y, x)));
          cover(box.y + y, box.x + x) = std::max(cover(box.y + y, box.x + x), here);
        }
      }
    }
  }
  return cover;
}

}  // namespace ridgeq::synth
