#include "lab/synth/skin.hpp"

#include <algorithm>
#include <array>

namespace ridgeq::synth {
namespace {

constexpr int kTones = 6;
using Palette = std::array<std::array<float, 3>, kTones>;

// In sRGB under white light, from the palest skin to the darkest.
constexpr Palette kPad{
    {{232, 196, 184}, {226, 182, 164}, {214, 166, 142}, {198, 146, 120}, {172, 122, 98}, {138, 94, 76}}};
constexpr Palette kBack{
    {{236, 208, 192}, {222, 184, 156}, {196, 150, 114}, {156, 110, 78}, {106, 72, 52}, {58, 42, 36}}};

cv::Vec3f between(const Palette& palette, float tone) {
  const float place = std::clamp(tone, 0.F, 1.F) * (kTones - 1);
  const int paler = std::min(static_cast<int>(place), kTones - 2);
  const float share = place - static_cast<float>(paler);
  return linear_from_srgb(cv::Vec3f(palette[paler].data()) * (1 - share) +
                          cv::Vec3f(palette[paler + 1].data()) * share);
}

}  // namespace

Skin make_skin(Random& random, float tone) {
  const float yellow = random.within(1);
  const cv::Vec3f undertone(1, 1 + 0.06F * yellow, 1 - 0.1F * yellow);
  Skin skin;
  skin.pad = between(kPad, tone).mul(undertone);
  skin.back = between(kBack, tone).mul(undertone);
  skin.flushed = skin.pad.mul({0.96F, 0.7F, 0.74F});
  skin.crease = (skin.flushed + skin.back) * 0.35F;
  return skin;
}

cv::Vec3f linear_from_srgb(const cv::Vec3f& colour) {
  const auto decode = [](float value) {
    value /= 255;
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
  };
  return {decode(colour[0]), decode(colour[1]), decode(colour[2])};
}

}  // namespace ridgeq::synth
