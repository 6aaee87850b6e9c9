#include "lab/synth/scene/texture.hpp"

#include <opencv2/imgproc.hpp>

namespace ridgeq::scene {

Texture::Texture(float grain, int octaves) : grain_(grain) {
  Random random(octaves);
  cv::Mat1f sum = cv::Mat1f::zeros(kSide, kSide);
  float weight = 1;
  for (int octave = 0; octave < octaves; ++octave, grain /= 2, weight *= 0.75F) {
    cv::Mat1f white(kSide, kSide);
    for (float& value : white) value = random.normal();
    const int margin = cvCeil(1.5F * grain);
    cv::Mat1f wrapped;
    cv::copyMakeBorder(white, wrapped, margin, margin, margin, margin, cv::BORDER_WRAP);
    cv::GaussianBlur(wrapped, wrapped, {}, grain / 3);
    const cv::Mat1f layer = wrapped(cv::Rect(margin, margin, kSide, kSide));
    sum += layer * (weight / cv::norm(layer));
  }
  sum -= cv::mean(sum);
  cv::copyMakeBorder(sum * (kSide / cv::norm(sum)), values_, 0, 1, 0, 1, cv::BORDER_WRAP);
}

const Texture& Texture::smooth() {
  static const Texture texture(5, 1);
  return texture;
}

const Texture& Texture::fractal() {
  static const Texture texture(20, 5);
  return texture;
}

}  // namespace ridgeq::scene
