#include "lab/synth/noise.hpp"

#include <opencv2/imgproc.hpp>
#include <vector>

namespace ridgeq::synth {
namespace {

constexpr int kTableSize = 1 << 15;
constexpr int kLongestRun = 256;
/// What bicubic interpolation leaves of white noise's deviation.
constexpr float kInterpolatedDeviation = 0.9F;

const std::vector<float>& gaussian_table() {
  static const std::vector<float> table = [] {
    Random random(0);
    std::vector<float> values(kTableSize);
    for (float& value : values) value = random.normal();
    return values;
  }();
  return table;
}

/// `coarse` enlarged to `size`, with the lattice at a random offset.
cv::Mat1f enlarge(Random& random, const cv::Mat1f& coarse, cv::Size size, cv::Size2f grain) {
  cv::Mat1f fine;
  cv::resize(coarse, fine, {}, grain.width, grain.height, cv::INTER_CUBIC);
  const cv::Point corner{random.integer(0, fine.cols - size.width), random.integer(0, fine.rows - size.height)};
  return fine(cv::Rect(corner, size));
}

cv::Size lattice(cv::Size size, cv::Size2f grain) {
  return {cvCeil(static_cast<float>(size.width) / grain.width) + 1,
          cvCeil(static_cast<float>(size.height) / grain.height) + 1};
}

}  // namespace

cv::Mat1f white_noise(Random& random, cv::Size size) {
  const std::vector<float>& table = gaussian_table();
  cv::Mat1f noise(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; x += kLongestRun) {
      const int start = random.integer(0, kTableSize - kLongestRun);
      std::copy_n(table.begin() + start, std::min(kLongestRun, size.width - x), &noise(y, x));
    }
  }
  return noise;
}

cv::Mat1f smooth_noise(Random& random, cv::Size size, float grain) {
  return smooth_noise(random, size, cv::Size2f(grain, grain));
}

cv::Mat1f smooth_noise(Random& random, cv::Size size, cv::Size2f grain) {
  grain = {std::clamp(grain.width, 1.F, static_cast<float>(size.width)),
           std::clamp(grain.height, 1.F, static_cast<float>(size.height))};
  cv::Mat1f coarse = white_noise(random, lattice(size, grain));
  coarse *= 1 / kInterpolatedDeviation;
  return enlarge(random, coarse, size, grain);
}

cv::Mat1f fractal_noise(Random& random, cv::Size size, float grain, int octaves, float gain) {
  // The octaves are summed from coarse to fine, each at its own resolution, so only one is enlarged to full size.
  while (octaves > 1 && grain < static_cast<float>(1 << (octaves - 1))) --octaves;
  const float finest = std::max(1.F, grain / static_cast<float>(1 << (octaves - 1)));
  std::vector<cv::Size> sizes{lattice(size, {finest, finest})};
  while (std::ssize(sizes) < octaves) sizes.push_back(lattice(sizes.back(), {2, 2}));

  cv::Mat1f sum = white_noise(random, sizes.back());
  float weight = 1;
  float variance = 1;
  for (int octave = octaves - 2; octave >= 0; --octave) {
    weight *= gain;
    variance += weight * weight;
    sum = enlarge(random, sum, sizes[octave], {2, 2});
    cv::scaleAdd(white_noise(random, sizes[octave]), weight, sum, sum);
  }
  sum *= 1 / (kInterpolatedDeviation * std::sqrt(variance));
  return enlarge(random, sum, size, {finest, finest});
}

}  // namespace ridgeq::synth
