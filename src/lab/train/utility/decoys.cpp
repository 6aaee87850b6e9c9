#include <opencv2/imgproc.hpp>

#include "lab/synth/card.hpp"
#include "lab/train/utility/shots.hpp"

namespace ridgeq::train {
namespace {

using synth::kPi;
using synth::Random;

// Each pattern has a deviation near 1.

/// The cosine of `turns` at each pixel, pushed about a little as by folds.
template <typename Turns>
cv::Mat1f wave(Random& random, cv::Size size, const Turns& turns) {
  const float folds = random.chance(0.5F) ? 0 : random.uniform(0, 0.7F);
  cv::Mat1f phase = folds * synth::smooth_noise(random, size, random.uniform(40, 120));
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) phase(y, x) = 2 * kPi * (phase(y, x) + turns(cv::Point2f(cv::Point(x, y))));
  }
  cv::Mat1f cosine;
  cv::Mat1f sine;
  cv::polarToCart(cv::noArray(), phase, cosine, sine);
  return 1.4F * cosine;
}

cv::Mat1f stripes(Random& random, cv::Size size, float period, float angle) {
  const cv::Point2f step = cv::Point2f(std::cos(angle), std::sin(angle)) / period;
  return wave(random, size, [&](cv::Point2f at) { return step.dot(at); });
}

float any_period(Random& random) { return random.log_uniform(4, 22); }
float any_angle(Random& random) {
  return random.chance(0.4F) ? kPi / 2 * static_cast<float>(random.integer(0, 1)) : random.within(kPi);
}

cv::Mat1f standardised(const cv::Mat1f& pattern) {
  cv::Scalar mean;
  cv::Scalar deviation;
  cv::meanStdDev(pattern, mean, deviation);
  return (pattern - mean[0]) / (deviation[0] + 1e-6);
}

cv::Mat1f blurred(const cv::Mat1f& pattern, double sigma) {
  cv::Mat1f result;
  const int side = 2 * cvRound(2.5 * sigma) + 1;
  cv::GaussianBlur(pattern, result, {side, side}, sigma, sigma, cv::BORDER_REPLICATE);
  return result;
}

cv::Mat1f noise(Random& random, cv::Size size) {
  const float grain = random.log_uniform(0.4F, 5);
  cv::Mat1f pattern = blurred(synth::white_noise(random, size), grain);
  for (int band = random.integer(0, 3); band > 0; --band) pattern -= blurred(pattern, 1.3F * grain);
  return standardised(pattern);
}

cv::Mat1f grating(Random& random, cv::Size size) {
  const float period = any_period(random);
  return stripes(random, size, period, any_angle(random));
}

cv::Mat1f rings(Random& random, cv::Size size) {
  const cv::Point2f centre = cv::Point2f(cv::Point(size)) / 2 + cv::Point2f{random.normal(0, 50), random.normal(0, 50)};
  const float period = any_period(random);
  const float stretch = random.log_uniform(0.7F, 1.4F);
  const float chirp = random.chance(0.7F) ? 0 : random.uniform(0, 0.005F);
  return wave(random, size, [&](cv::Point2f at) {
    const cv::Point2f offset((at.x - centre.x) * stretch, at.y - centre.y);
    return (std::sqrt(offset.dot(offset)) + chirp * offset.dot(offset)) / period;
  });
}

cv::Mat1f text(Random& random, cv::Size size) { return standardised(synth::page_of_text(random, size)); }

cv::Mat1f cloth(Random& random, cv::Size size) {
  const float period = any_period(random);
  const float angle = any_angle(random);
  const cv::Mat1f warp = stripes(random, size, period, angle);
  const cv::Mat1f weft = stripes(random, size, period * random.log_uniform(0.6F, 1.6F), angle + kPi / 2);
  const cv::Vec3f shares{1, random.uniform(0.3F, 1), random.chance(0.5F) ? random.log_uniform(0.3F, 10) : 0};
  return standardised(shares[0] * warp + shares[1] * weft + shares[2] * warp.mul(weft));
}

/// As of wood, hair or brushed metal.
cv::Mat1f grain(Random& random, cv::Size size) {
  const int side = cvCeil(cv::norm(cv::Point(size)));
  const cv::Size2f fibre{random.uniform(2, 7), random.log_uniform(8, 80)};
  const cv::Mat1f fibres = synth::smooth_noise(random, {side, side}, fibre);
  cv::Matx23d turn = cv::getRotationMatrix2D(cv::Point(side, side) / 2, any_angle(random) / synth::kDegree, 1);
  turn(0, 2) -= (side - size.width) / 2.0;
  turn(1, 2) -= (side - size.height) / 2.0;
  cv::Mat1f pattern;
  cv::warpAffine(fibres, pattern, turn, size);
  return pattern;
}

}  // namespace

cv::Mat1b make_decoy(Random random) {
  constexpr std::array kPatterns{noise, noise, grating, rings, text, text, cloth, cloth, grain};
  const cv::Size size{random.integer(240, 460), random.integer(300, 500)};
  const auto draw = kPatterns.at(random.integer(0, kPatterns.size() - 1));
  cv::Mat1f pattern = draw(random, size);
  if (random.chance(0.25F)) pattern = cv::min(cv::max(4 * pattern, -1.3), 1.3);
  if (random.chance(0.7F)) {
    const float share = random.log_uniform(0.05F, 1);
    pattern += share * noise(random, size);
  }
  const float contrast = random.log_uniform(15, 100);
  cv::Mat1b picture;
  pattern.convertTo(picture, CV_8U, contrast, random.uniform(90, 200));
  if (random.chance(0.35F)) {  // In a fingerprint's outline.
    cv::Mat1b outside(size, 255);
    cv::ellipse(outside, cv::Point(size) / 2, size * 9 / 20, 0, 0, 360, 0, cv::FILLED);
    picture.setTo(255, outside);
  }
  return picture;
}

}  // namespace ridgeq::train
