#include "lab/scene/look.hpp"

#include <opencv2/imgproc.hpp>

namespace ridgeq::scene {
namespace {

/// Grey levels by the square root of the light, so that shadows get as many entries as they need.
class ToneCurve {
 public:
  explicit ToneCurve(const Look& look) {
    for (int i = 0; i < kEntries; ++i) {
      const float light = static_cast<float>(i * i) / (kScale * kScale);
      const float rolled = mix(std::min(light, 1.F), 1 - std::exp(-1.25F * light), look.shoulder);
      levels_[i] = 255 * std::pow(rolled, look.gamma / 2.2F);
    }
  }

  float operator()(float light) const {
    const float at = std::min(std::sqrt(std::max(light, 0.F)) * kScale, kEntries - 1.001F);
    const int index = static_cast<int>(at);
    return mix(levels_[index], levels_[index + 1], at - static_cast<float>(index));
  }

 private:
  static constexpr int kEntries = 128;
  static constexpr float kScale = 60;
  std::array<float, kEntries> levels_{};
};

void shake(cv::Mat3f& light, cv::Point2f step) {
  const int reach = cvRound(std::max(std::abs(step.x), std::abs(step.y)) / 2);
  if (reach == 0) return;
  cv::Mat1f streak = cv::Mat1f::zeros(2 * reach + 1, 2 * reach + 1);
  const cv::Point middle(reach, reach);
  cv::line(streak, middle - cv::Point(step / 2), middle + cv::Point(step / 2), 1);
  cv::filter2D(light, light, -1, streak / cv::sum(streak)[0], middle, 0, cv::BORDER_REPLICATE);
}

}  // namespace

Look make_look(Random& random, const Window& frame, const Colour& skin, bool careful) {
  const float extent = frame.extent();
  Look look;
  if (random.chance(0.5F)) look.backdrop_blur = extent * random.log_uniform(0.002F, 0.025F);
  if (!careful && random.chance(0.25F)) look.blur = random.log_uniform(0.012F, 0.085F);
  if (!careful && random.chance(0.08F)) {
    look.shake = heading(random.within(kPi));
    look.shake *= random.uniform(0.05F, 0.3F);
  }
  const float kind = careful ? 1 : random.uniform();
  const float level = kind < 0.14F   ? random.log_uniform(0.012F, 0.1F)
                      : kind < 0.32F ? random.log_uniform(0.6F, 1.7F)
                                     : random.uniform(0.12F, 0.6F);
  // Automatic white balance takes some of the skin's own colour for the light's.
  const Colour neutral = mix(skin, Colour::all(luminance(skin)), random.chance(0.3F) ? random.uniform(0, 0.8F) : 0);
  const Colour balance(neutral[0] / skin[0], neutral[1] / skin[1], neutral[2] / skin[2]);
  const Colour cast = random_tint(random, random.chance(0.3F) ? 0.4F : 0.15F);
  look.gain = balance.mul(cast).mul({1, random.uniform(0.9F, 1.1F), 1}) * (level / luminance(skin));
  look.gradient = heading(random.within(kPi));
  look.gradient *= random.uniform(0, 1.5F) / extent;
  look.patchiness = random.log_uniform(0.02F, 0.3F);
  look.patch_size = extent * random.uniform(0.25F, 0.8F);
  look.haze = level * random.log_uniform(0.002F, 0.1F);
  look.saturation = !careful && random.chance(0.1F) ? 0 : random.uniform(0.65F, 1.35F);
  look.gamma = random.uniform(0.9F, 1.35F);
  look.shoulder = saturate(random.uniform(-0.2F, 1.5F));
  look.sharpening = random.chance(0.35F) ? random.uniform(0.1F, 0.8F) : 0;
  look.noise = random.log_uniform(0.3F, careful ? 2 : 4);
  look.noise_seed = random.bits();
  return look;
}

void defocus(cv::Mat3f& light, float sigma) {
  if (sigma < 0.3F) return;
  if (sigma < 2.5F) {
    const int side = 2 * cvCeil(2 * sigma) + 1;
    cv::GaussianBlur(light, light, {side, side}, sigma, sigma, cv::BORDER_REPLICATE);
    return;
  }
  const int side = cvRound(2.45F * sigma) | 1;
  for (int pass = 0; pass < 2; ++pass) cv::blur(light, light, {side, side}, {-1, -1}, cv::BORDER_REPLICATE);
}

cv::Mat3b develop(const Look& look, const Window& window, cv::Point2f centre, cv::Mat3f light) {
  defocus(light, look.blur / window.pixel());
  shake(light, window.step_in_pixels(look.shake));

  const ToneCurve tone(look);
  Random random(look.noise_seed);
  const cv::Point2f grain{random.uniform(0, 50), random.uniform(0, 50)};
  for (int y = 0; y < light.rows; ++y) {
    for (int x = 0; x < light.cols; ++x) {
      const cv::Point2f point = window.to_scene(x, y) - centre;
      const cv::Point2f spot = point / look.patch_size + grain;
      const float root = 1 + (look.gradient.dot(point) + look.patchiness * Texture::smooth()(spot.x, spot.y)) / 2;
      const Colour exposed = light(y, x).mul(look.gain) * std::max(root * root, 0.1F) + Colour::all(look.haze);
      const Colour levels(tone(exposed[0]), tone(exposed[1]), tone(exposed[2]));
      // The sum of two bytes is Gaussian enough, and has a deviation of 104.
      const std::uint64_t bits = random.bits();
      const float noise = (static_cast<float>((bits & 255) + (bits >> 8 & 255)) - 255) * (look.noise / 104);
      const float tinge = (static_cast<float>(bits >> 16 & 255) - 127.5F) * (look.noise / 200);
      light(y, x) =
          mix(Colour::all(luminance(levels)), levels + Colour(tinge, 0, -tinge), look.saturation) + Colour::all(noise);
    }
  }
  if (look.sharpening > 0) {
    cv::Mat3f soft = light.clone();
    defocus(soft, 1);
    cv::addWeighted(light, 1 + look.sharpening, soft, -look.sharpening, 0, light);
  }
  cv::Mat3b picture;
  light.convertTo(picture, CV_8U);
  return picture;
}

}  // namespace ridgeq::scene
