#include "lab/synth/shading.hpp"

#include <opencv2/imgproc.hpp>

#include "lab/synth/dirt.hpp"
#include "lab/synth/vectorised.hpp"

// Skin scatters light too deeply for ridges to show much by their colour or shadow. They show as glints on the oily
// surface, which is why a photo's ridges are clear in one part of the finger and faint in the next.

namespace ridgeq::synth {
namespace {

struct SkinLook {
  Skin skin;
  cv::Vec3f to_light;
  cv::Vec3f halfway;  ///< The normal that mirrors the light into the camera.
  float fill;         ///< The share of the light that comes from all around.
  float relief;       ///< The slope of a ridge's flank.
  float crest;        ///< How much paler a crest is.
  float flank;        ///< How much of a flank's own shading survives the scattering.
  float shine;
  float spread;  ///< Of the glints, in slope.
  float beading;
  float veil;  ///< Broad reflection that hides the ridges.
  float blotches;
  float focus;           ///< The normal's z where the focus lies.
  float depth_of_field;  ///< How fast ridges fade away from there.
  float near_joint;      ///< The share of their contrast that ridges keep there.
  float contrast;
  float wear;
  float creases;
  cv::Point3f shadow_edge;  ///< As a line: its dot product with (x, y, 1) rises from -1 to 1 into the shadow.
  float shadow;
};

SkinLook draw_look(Random& random, const FingerPose& pose, const Skin& skin, Light light, const PhotoCauses& causes) {
  const bool flash = light == Light::flash;
  SkinLook look{};
  look.skin = skin;
  const float pigment = random.uniform(0, 0.45F);  // Some pads are nearly as dark as the back of the hand.
  for (cv::Vec3f* colour : {&look.skin.pad, &look.skin.flushed}) *colour += pigment * (skin.back - *colour);
  const float elevation = (flash ? random.uniform(2, 14) : random.uniform(15, 45) + 30 * causes.shadow) * kDegree;
  const float azimuth = random.within(kPi);
  look.to_light = {std::sin(elevation) * std::cos(azimuth), std::sin(elevation) * std::sin(azimuth),
                   std::cos(elevation)};
  look.halfway = cv::normalize(look.to_light + cv::Vec3f(0, 0, 1));
  look.fill = flash ? random.uniform(0.08F, 0.25F) : random.uniform(0.3F, 0.55F) * (1 - 0.7F * causes.shadow);
  look.relief = random.uniform(0.35F, 0.6F);
  look.crest = flash ? random.uniform(0.006F, 0.028F) : random.log_uniform(0.002F, 0.02F);
  look.shine = flash ? random.log_uniform(0.07F, 0.16F) : random.log_uniform(0.05F, 0.17F);
  // Glints are as bright on any skin, and so stand out more on a dark one. A quality is to mean the same for all.
  look.shine *= std::pow(skin.paleness(), 0.62F);
  look.flank = random.log_uniform(0.04F, 0.18F);
  look.spread = random.uniform(flash ? 0.32F : 0.14F, flash ? 0.5F : 0.44F);
  look.beading = random.uniform(0.17F, 0.34F);
  look.veil = 0.5F * causes.glare * causes.glare;
  look.blotches = random.uniform(0.12F, 0.3F);
  look.focus = random.uniform(0.82F, 1);
  look.depth_of_field = random.log_uniform(1.5F, 8);
  look.near_joint = random.uniform(0.3F, 0.9F);
  look.contrast = std::exp2(-3.8F * causes.low_contrast * std::sqrt(causes.low_contrast));
  look.wear = 0.24F + 0.62F * causes.wear;
  look.creases = 0.15F + 0.85F * causes.creases;

  const float facing = random.within(kPi);
  const cv::Point2f normal = heading(facing) / random.uniform(25, 120) / pose.scale;
  const cv::Point2f through = pose.in_photo(0, pose.length * random.uniform(0.1F, 0.9F));
  look.shadow_edge = {normal.x, normal.y, -normal.dot(through)};
  look.shadow = 0.75F * causes.shadow * causes.shadow;
  return look;
}

RIDGEQ_VECTORISED void map_row(float* __restrict skin_x, float* __restrict skin_y, int y, int width,
                               const FingerPose pose) {
  for (int x = 0; x < width; ++x) {
    const SurfacePoint point = pose.at(static_cast<float>(x), static_cast<float>(y));
    // Past the master's end, the plain band of ridges above the joint serves again, to and fro.
    constexpr float kEnd = Master::kHeight - 4;
    constexpr float kBand = 110;
    const float bands = (point.skin_y - kEnd) / (2 * kBand);
    const float in_band = kBand * std::abs(2 * (bands - static_cast<float>(static_cast<int>(bands))) - 1);
    // Clamped, since OpenCV is slow at borders.
    skin_x[x] = std::min(std::max(point.skin_x, 2.F), Master::kWidth - 4.F);
    skin_y[x] = point.skin_y < kEnd ? std::max(point.skin_y, 2.F) : Master::kJoint - 45 - kBand + in_band;
  }
}

RIDGEQ_VECTORISED void relief_row(float* __restrict height, const Texel* texels, int width, const SkinLook look) {
  for (int x = 0; x < width; ++x) {
    const Texel texel = texels[x];
    const float ridge =
        mix(texel.height() + look.beading * texel.roughness(), 0.1F * texel.roughness(), 0.95F * texel.worn(look.wear));
    height[x] = mix(ridge, -1.3F, texel.creased(look.creases));
  }
}

struct RowInputs {
  const Texel* texels;
  const float* above;
  const float* height;
  const float* below;
  const float* blotches;
  const float* dirt;
};

RIDGEQ_VECTORISED void shade_row(float* __restrict red, float* __restrict green, float* __restrict blue,
                                 const RowInputs in, int y, int width, const FingerPose pose, const SkinLook look) {
  for (int x = 1; x < width - 1; ++x) {
    const SurfacePoint point = pose.at(static_cast<float>(x), static_cast<float>(y));
    const Texel texel = in.texels[x];
    const float round_the_side = std::abs(point.skin_x - Master::kAxis);
    const float off_focus = point.normal_z - look.focus;
    const float visible = look.contrast * smoothstep(0.1F, 0.55F, point.normal_z) *
                          smoothstep(Master::kAxis - 4, Master::kAxis - 60, round_the_side) *
                          mix(look.near_joint, 1, smoothstep(0, 0.5F * pose.length, point.along)) /
                          (1 + look.depth_of_field * off_focus * off_focus);
    const float height = in.height[x];
    const float slope_x = (in.height[x + 1] - in.height[x - 1]) * 0.7F * pose.scale * look.relief * point.normal_z;
    const float slope_y = (in.below[x] - in.above[x]) * 0.7F * pose.scale * look.relief * point.normal_z;

    const float facing =
        point.normal_x * look.to_light[0] + point.normal_y * look.to_light[1] + point.normal_z * look.to_light[2];
    const float flank = -(slope_x * look.to_light[0] + slope_y * look.to_light[1]);
    const float shaded =
        1 - look.shadow * smoothstep(-1, 1, look.shadow_edge.dot({static_cast<float>(x), static_cast<float>(y), 1}));
    const float direct = std::max(facing + 0.12F + look.flank * visible * flank, 0.F) * (1 / 1.12F);
    const float diffuse = (look.fill * (0.5F + 0.5F * point.normal_z) + (1 - look.fill) * direct) * shaded *
                          (1 + visible * look.crest * height + 0.007F * texel.roughness()) * (1 - 0.75F * in.dirt[x]);

    const auto lobe = [&](float tilt_x, float tilt_y) {
      const float miss_x = 0.75F * point.normal_x - tilt_x - look.halfway[0];
      const float miss_y = 0.75F * point.normal_y - tilt_y - look.halfway[1];
      const float falloff = 1 / (1 + (miss_x * miss_x + miss_y * miss_y) / (look.spread * look.spread));
      return falloff * falloff;
    };
    const float broad = lobe(0, 0);
    const float crest = smoothstep(-0.9F, 1.5F, height);
    const float glint = lobe(slope_x, slope_y) * crest * std::max(1 + 0.4F * texel.roughness(), 0.F);
    const float oily = std::max(1 - 0.35F * in.blotches[x], 0.1F);
    const float specular = (look.shine * oily * mix(0.3F * broad, glint, visible) + look.veil * broad) * shaded;

    const float up = point.along / pose.length;
    const float flush = 0.15F + 0.3F * smoothstep(-0.1F, 0.7F, up) + look.blotches * in.blotches[x] -
                        1.5F * visible * look.crest * height;
    const float from_joint = pose.to_a_joint(point.along) / 16;
    const float at_joint = smoothstep(60, 20, std::abs(point.along));
    const float fold = mix(0.2F * look.contrast * texel.creased(look.creases),
                           static_cast<float>(texel.crease) * (0.3F / 255), at_joint) +
                       0.35F / (1 + from_joint * from_joint);
    const float back = smoothstep(0.9F * pose.radius, 1.7F * pose.radius, round_the_side);
    const float cover = saturate(point.inside * pose.scale * 0.4F + 0.5F);
    const auto paint = [&](float behind, int c) {
      const float pad = mix(look.skin.pad[c], look.skin.flushed[c], flush);
      const float colour = mix(mix(pad, look.skin.crease[c], fold), look.skin.back[c], back);
      // Red travels furthest under the skin, and so lights the rim.
      const float glow = c == 0 ? 0.06F * (1 - direct) * shaded : 0;
      return mix(behind, colour * (diffuse + glow) + specular, cover);
    };
    red[x] = paint(red[x], 0);
    green[x] = paint(green[x], 1);
    blue[x] = paint(blue[x], 2);
  }
}

/// The nail's free edge, which shows past some tips.
void paint_nail(Random random, Radiance& scene, const FingerPose& pose) {
  if (!random.chance(0.2F)) return;
  const float reach = 0.6F * pose.radius;
  const cv::Point2f middle = pose.in_photo(0, pose.length - reach + random.uniform(5, 24));
  const cv::Vec3f colour = cv::Vec3f(0.5F, 0.42F, 0.34F) * random.uniform(0.35F, 1);
  for (int c = 0; c < 3; ++c) cv::circle(scene[c], middle, cvRound(reach * pose.scale), colour[c], cv::FILLED);
}

}  // namespace

void paint_finger(Random random, Radiance& scene, const Master& master, const FingerPose& pose, const Skin& skin,
                  Light light, const PhotoCauses& causes) {
  const SkinLook look = draw_look(random, pose, skin, light, causes);
  paint_nail(random.fork(), scene, pose);

  const cv::Size size = scene[0].size();
  cv::Mat1f skin_x(size);
  cv::Mat1f skin_y(size);
  for (int y = 0; y < size.height; ++y) map_row(skin_x[y], skin_y[y], y, size.width, pose);
  cv::Mat4b texels;
  cv::remap(master.skin, texels, skin_x, skin_y, cv::INTER_LINEAR);

  cv::Mat1f& height = skin_x;
  for (int y = 0; y < size.height; ++y) relief_row(height[y], texels.ptr<Texel>(y), size.width, look);
  const cv::Mat1f dirt = make_dirt(random.fork(), size, causes.dirt);
  const cv::Mat1f blotches = fractal_noise(random, size, 90 * pose.scale, 5, 0.7F);
  for (int y = 1; y < size.height - 1; ++y) {
    shade_row(scene[0][y], scene[1][y], scene[2][y],
              {texels.ptr<Texel>(y), height[y - 1], height[y], height[y + 1], blotches[y], dirt[y]}, y, size.width,
              pose, look);
  }
  // The outermost pixels have no neighbours to give a slope.
  for (cv::Mat1f& plane : scene) {
    plane.row(1).copyTo(plane.row(0));
    plane.row(size.height - 2).copyTo(plane.row(size.height - 1));
    plane.col(1).copyTo(plane.col(0));
    plane.col(size.width - 2).copyTo(plane.col(size.width - 1));
  }
}

}  // namespace ridgeq::synth
