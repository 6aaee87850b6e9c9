#include "lab/synth/scene/relief.hpp"

#include <opencv2/imgproc.hpp>

#include "lab/synth/dirt.hpp"
#include "lab/synth/scene/pad.hpp"
#include "lab/synth/scene/texture.hpp"
#include "lab/synth/vectorised.hpp"

namespace ridgeq::scene {
namespace {

using synth::Master;
using synth::Texel;

/// Past the master's end, the plain band of ridges above the joint serves again, to and fro.
cv::Point2f within_master(cv::Point2f at) {
  constexpr float kEnd = Master::kHeight - 4;
  constexpr float kBand = 150;
  const float back = std::abs(std::remainder(at.y - kEnd, 2 * kBand));
  return {std::clamp(at.x, 2.F, Master::kWidth - 4.F), at.y < kEnd ? std::max(at.y, 2.F) : kEnd - back};
}

RIDGEQ_VECTORISED void height_row(float* __restrict height, const Texel* texels, int width, const Relief relief) {
  for (int x = 0; x < width; ++x) {
    const Texel texel = texels[x];
    const float ridge = mix(texel.height() + relief.beading * texel.roughness(), 0.1F * texel.roughness(),
                            0.95F * texel.worn(relief.wear));
    height[x] = mix(ridge, -1.3F, texel.creased(relief.creases));
  }
}

struct ReliefRow {
  const Texel* texels;
  const float *above, *height, *below, *normal_x, *normal_y, *visible, *glint, *dirt;
};

RIDGEQ_VECTORISED void shade_row(float* __restrict red, float* __restrict green, float* __restrict blue,
                                 const ReliefRow in, int width, const Relief relief, cv::Point2f halfway) {
  for (int x = 1; x < width - 1; ++x) {
    const Texel texel = in.texels[x];
    const float height = in.height[x];
    const float slope_x = (in.height[x + 1] - in.height[x - 1]) * relief.slope;
    const float slope_y = (in.below[x] - in.above[x]) * relief.slope;
    const auto lobe = [&](float tilt_x, float tilt_y) {
      const float miss_x = 0.75F * in.normal_x[x] - tilt_x - halfway.x;
      const float miss_y = 0.75F * in.normal_y[x] - tilt_y - halfway.y;
      const float falloff = 1 / (1 + (miss_x * miss_x + miss_y * miss_y) / (relief.spread * relief.spread));
      return falloff * falloff;
    };
    const float oily = smoothstep(-relief.oil_depth, 1.5F, height) * std::max(1 + 0.4F * texel.roughness(), 0.F);
    const float specular = in.glint[x] * (lobe(slope_x, slope_y) * oily - 0.25F * lobe(0, 0));
    const float flank = -relief.flank * (slope_x * relief.to_light[0] + slope_y * relief.to_light[1]);
    const float pale = relief.crest * height - 0.1F * texel.creased(relief.creases);
    const float diffuse = 1 + in.visible[x] * (flank + 0.007F * texel.roughness() - 0.75F * in.dirt[x]);
    // Blood shows in the furrows, so they lose less red.
    red[x] = red[x] * (diffuse + in.visible[x] * pale) + specular;
    green[x] = green[x] * (diffuse + 1.5F * in.visible[x] * pale) + specular;
    blue[x] = blue[x] * (diffuse + 1.4F * in.visible[x] * pale) + specular;
  }
}

}  // namespace

Relief make_relief(Random& random, const cv::Vec3f& to_light, bool flash) {
  return {.to_light = to_light,
          .slope = random.uniform(0.22F, 0.42F),
          .crest = flash ? random.uniform(0.006F, 0.03F) : random.log_uniform(0.004F, 0.03F),
          .flank = random.log_uniform(0.04F, 0.2F),
          .shine = random.log_uniform(flash ? 0.06F : 0.05F, 0.18F),
          .spread = random.uniform(flash ? 0.26F : 0.18F, flash ? 0.52F : 0.46F),
          .oil_depth = random.log_uniform(0.5F, 2),
          .beading = random.uniform(0.12F, 0.4F),
          .focus = random.uniform(0.82F, 1),
          .depth_of_field = random.log_uniform(1.5F, 8),
          .near_joint = random.uniform(0.4F, 1),
          .patchiness = random.uniform(0.1F, 0.45F),
          .wear = random.uniform(0.1F, 0.4F),
          .creases = random.uniform(0.1F, 0.8F),
          .dirt = random.uniform(0, 0.2F),
          .seed = random.bits()};
}

Surface::Surface(cv::Size size) {
  for (cv::Mat1f& layer : layers_) layer = cv::Mat1f::zeros(size);
}

void Surface::note(cv::Point pixel, const Relief& relief, const Limb& limb, const Limb::Place& place,
                   const cv::Vec3f& normal, float cover, float light) {
  std::array<float, kLayers> here{};
  if (limb.master) {
    if (masters_.empty() || masters_.back() != limb.master.get()) masters_.push_back(limb.master.get());
    skin_scale_ = limb.skin_scale;
    const cv::Point2f at = on_master(limb, place);
    const cv::Point2f spot = limb.grain + 2.2F * cv::Point2f(place.along, place.across);
    const float off_focus = normal[2] - relief.focus;
    here[kVisible] = relief.contrast * smoothstep(1, 0.82F, place.rim) *
                     smoothstep(Master::kAxis - 4, Master::kAxis - 60, std::abs(at.x - Master::kAxis)) *
                     mix(1, relief.near_joint, smoothstep(0.5F * limb.joint, limb.joint, place.along)) *
                     std::max(1 + relief.patchiness * Texture::smooth()(spot.x, spot.y), 0.05F) /
                     (1 + relief.depth_of_field * off_focus * off_focus);
    // Glints are as bright on any skin, and so stand out more on a dark one. A quality is to mean the same for all.
    here[kGlint] = here[kVisible] * relief.shine * light * mix(0.35F, 1, limb.colour[1] / 0.33F);
    layers_[kSkinX](pixel) = within_master(at).x;
    layers_[kSkinY](pixel) = within_master(at).y + static_cast<float>(Master::kHeight * (masters_.size() - 1));
    layers_[kNormalX](pixel) = normal[0];
    layers_[kNormalY](pixel) = normal[1];
  }
  for (const SurfaceLayer layer : {kVisible, kGlint})
    layers_[layer](pixel) = mix(layers_[layer](pixel), here[layer], cover);
}

void Surface::paint_ridges(const Relief& relief, int step, float pixel, synth::Radiance& radiance) const {
  const cv::Rect cells = cv::boundingRect(layers_[kVisible] > 0);
  const cv::Rect box = cv::Rect(cells.tl() * step, cells.size() * step) & cv::Rect({}, radiance[0].size());
  if (box.empty()) return;
  std::array<cv::Mat1f, kLayers> fine;
  for (int layer = 0; layer < kLayers; ++layer) cv::resize(layers_[layer](cells), fine[layer], cells.size() * step);

  std::vector<cv::Mat> skins;
  for (const Master* master : masters_) skins.push_back(master->skin);
  cv::Mat stacked = skins.front();
  if (skins.size() > 1) cv::vconcat(skins, stacked = cv::Mat());
  cv::Mat4b texels;
  cv::remap(stacked, texels, fine[kSkinX], fine[kSkinY], cv::INTER_LINEAR, cv::BORDER_REPLICATE);

  cv::Mat1f& height = fine[kSkinX];
  for (int y = 0; y < box.height; ++y) height_row(height[y], texels.ptr<Texel>(y), box.width, relief);

  // Ridges that are too fine for the pixels would alias, where a lens blurs them away.
  const float resolution = 1 / (pixel * skin_scale_);
  for (const SurfaceLayer layer : {kVisible, kGlint}) fine[layer] *= smoothstep(0.2F, 0.45F, resolution);
  Relief scaled = relief;
  scaled.slope *= resolution;
  const cv::Vec3f halfway = cv::normalize(relief.to_light + cv::Vec3f(0, 0, 1));
  const cv::Mat1f dirt = synth::make_dirt(Random(relief.seed), box.size(), relief.dirt);
  for (int y = 1; y < box.height - 1; ++y) {
    const cv::Point start = box.tl() + cv::Point(0, y);
    shade_row(&radiance[0](start), &radiance[1](start), &radiance[2](start),
              {texels.ptr<Texel>(y), height[y - 1], height[y], height[y + 1], fine[kNormalX][y], fine[kNormalY][y],
               fine[kVisible][y], fine[kGlint][y], dirt[y]},
              box.width, scaled, {halfway[0], halfway[1]});
  }
}

}  // namespace ridgeq::scene
