#include "lab/synth/scene/lighting.hpp"

namespace ridgeq::scene {
namespace {

constexpr float kRidgePeriod = 0.029F;

float square(float value) { return value * value; }

/// How much of the creases' colour a place takes. A crease thinner than a pixel grows wider and fainter.
float creasing(const Limb& limb, const Limb::Place& place, float wander, float pixel) {
  float sum = 0;
  for (const Crease& crease : limb.creases) {
    const float offset =
        place.along + wander - crease.along - (crease.slant + crease.curve * place.across) * place.across;
    const float width = crease.width + 0.7F * pixel;
    if (std::abs(offset) >= width) continue;
    const float extent = std::max(0.F, 1 - square((place.across - crease.middle) / crease.reach));
    sum += crease.depth * extent * (1 - std::abs(offset) / width) * std::min(1.F, 1.6F * crease.width / width);
  }
  return std::min(sum, 1.1F);
}

float ridge_height(const Limb& limb, const Limb::Place& place, float blotch, float pixel) {
  if (limb.role != Limb::Role::fingertip || limb.master) return 0;
  // Cameras' thumbnails are sampled sparsely, so ridges too fine to resolve still leave a moire.
  const float strength = std::clamp(kRidgePeriod / pixel - 1, 0.15F, 1.F);
  const float below = place.along - 0.5F * limb.joint;
  const float ring = std::sqrt(square(place.across) / (1 + 4 * square(std::max(below, 0.F))) + 0.7F * square(below));
  return strength * wave((ring + 0.015F * blotch) / kRidgePeriod);
}

Colour with_nail(const Limb& limb, const Limb::Place& place, const Colour& skin, float pixel) {
  const Nail& nail = limb.nail;
  const float along = (place.along - nail.centre.x) / nail.reach.x;
  const float across = (place.across - nail.centre.y) / nail.reach.y;
  const float rim = std::sqrt(0.5F * (square(along) + square(across)) +
                              0.5F * std::sqrt(square(square(along)) + square(square(across))));
  if (rim > 1.4F) return skin;
  const Colour fold = mix(skin, limb.crease_colour, nail.groove * square(smoothstep(1.4F, 1, rim)));
  const float streak = nail.sheen * square(saturate(1 - 2.5F * std::abs(across - nail.sheen_at)));
  const Colour plate = nail.colour * (1 + nail.ends * smoothstep(0.5F, 0.8F, std::abs(along))) + Colour::all(streak);
  return mix(fold, plate, saturate(0.5F + (1 - rim) * nail.reach.y / pixel));
}

Colour reflectance(const Lighting& lighting, const Limb& limb, const Limb::Place& place, float blotch, float pressed,
                   float pixel) {
  Colour colour = mix(limb.colour, limb.flushed, place.section.flush + lighting.mottling * blotch);
  const float side = smoothstep(0.55F, 1.05F, place.rim) * limb.opacity(place.along + limb.fade);
  colour = mix(colour, limb.side, lighting.side_share * side * (1 - pressed));
  if (limb.roll != 0) colour = mix(colour, limb.side, smoothstep(1.1F, 2, std::abs(place.outward.y + limb.roll)));
  if (limb.stain[0] > 0) colour = mix(colour, limb.stain, 0.8F * smoothstep(0.5F, 1.5F, blotch));
  colour = mix(colour, limb.crease_colour, creasing(limb, place, 0.012F * blotch, pixel));
  return limb.nail.reach.x > 0 ? with_nail(limb, place, colour, pixel) : colour;
}

/// 1 where a neighbour lies against this side of the finger.
float touching(const Limb& limb, const Limb::Place& place) {
  const float from = limb.neighbour_from[place.across > 0];
  return smoothstep(from, from + 0.5F, place.along) * limb.opacity(place.along + limb.fade);
}

/// How brightly the hand is lit at `point`, against its middle.
float hand_exposure(const Lighting& lighting, cv::Point2f point) {
  const float level = std::max(0.2F, 1 + lighting.falloff.dot(point - lighting.centre));
  if (lighting.dapple == 0) return level * level;
  const cv::Point2f spot = point / lighting.dapple_size + lighting.falloff * 500;
  return level * level * (1 - lighting.dapple * smoothstep(0.1F, 0.5F, Texture::smooth()(spot.x, spot.y)));
}

struct Shaded {
  Colour colour;
  cv::Vec3f normal;  ///< In the scene's axes; z points at the camera.
  float light;
};

Shaded shade(const Lighting& lighting, const Limb& limb, const Limb::Place& place, float pixel) {
  const cv::Point2f spot = limb.grain + cv::Point2f(place.along, place.across);
  const float blotch = Texture::fractal()(1.1F * spot.x, 1.4F * spot.y);
  const float dent = Texture::smooth()(1.6F * spot.x, 2.2F * spot.y);
  const float furrow = lighting.furrows * saturate(0.035F / pixel) * smoothstep(0.3F, 1, place.along) *
                       smoothstep(0.2F, 1.6F, Texture::smooth()(1.7F * spot.x, 15 * spot.y + 0.6F * dent));
  const float relief = -furrow + lighting.roughness * Texture::fractal()(5 * spot.x, 7 * spot.y) +
                       lighting.ridge_depth * ridge_height(limb, place, blotch, pixel);

  // The surface flattens where the limb blends into the palm.
  const float touch = touching(limb, place);
  const float pressed = lighting.pressure * touch;
  const float rim = std::min(place.rim, 1.F) * (1 - 0.4F * pressed);
  const float steepness =
      rim * mix(1, rim * rim, limb.flatness) * mix(0.3F, 1, limb.opacity(place.along + limb.fade / 2));
  const cv::Point2f tilt = place.outward * (steepness / std::sqrt(place.outward.dot(place.outward) + 1e-6F)) +
                           cv::Point2f(place.section.slope + 0.09F * dent, 0.06F * dent) * (1 - steepness);
  const cv::Point2f turned = limb.axis * tilt.x + quarter_turn(limb.axis) * tilt.y;
  const cv::Vec3f normal(turned.x, turned.y, std::sqrt(std::max(0.02F, 1 - tilt.dot(tilt))));

  const float facing = normal.dot(lighting.towards_key);
  const float key = lighting.key * std::max(0.F, facing + 0.25F) / (lighting.towards_key[2] + 0.25F);
  const float from_side = place.section.radius - std::abs(place.across);
  const float open = 1 - lighting.contact * touch * square(saturate(1 - from_side / lighting.seam));
  const float frontal =
      lighting.ambient * (0.65F + 0.35F * normal[2]) + lighting.flash * normal[2] * (0.5F + 0.5F * normal[2]);
  const float scatter = lighting.redness * saturate(1 - (frontal + key) * open);
  const Colour light =
      (Colour::all(frontal) + lighting.key_tint * key).mul({1 + scatter / 2, 1 - scatter / 4, 1 - scatter / 3});

  const float mirrored =
      lighting.flash > lighting.key ? normal[2] : (facing + normal[2]) / std::sqrt(2 + 2 * lighting.towards_key[2]);
  const float glint = lighting.gloss * square(square(saturate(1 - (1 - mirrored) * lighting.gloss_focus)));
  const Colour colour = reflectance(lighting, limb, place, blotch, pressed, pixel).mul(light) * (1 + relief) +
                        Colour::all(glint * std::max(0.F, 1 + 4 * relief));
  const float exposure = mix(1, limb.exposure, saturate(1.5F - 2 * place.along / limb.length));
  return {colour * (open * exposure) + lighting.rim * square(square(steepness)), normal,
          open * exposure * (1 - saturate(4 * furrow))};
}

}  // namespace

Lighting make_lighting(Random& random, const Window& frame, bool flash) {
  Lighting lighting;
  lighting.flash = flash ? random.uniform(0.35F, 0.95F) : 0;
  lighting.key = (1 - lighting.flash) * random.uniform(0.05F, 0.85F);
  lighting.ambient = 1 - lighting.flash - lighting.key;
  const cv::Point2f bearing = heading(random.within(kPi));
  const float lean = random.uniform(0.2F, 0.95F);
  lighting.towards_key = {bearing.x * lean, bearing.y * lean, std::sqrt(1 - lean * lean)};
  lighting.key_tint = random_tint(random, 0.2F);
  if (random.chance(0.25F)) {
    const Colour glow = random.chance(0.4F) ? Colour(1, 0.2F, 0.1F) : random_tint(random, 0.2F);
    lighting.rim = glow * random.log_uniform(0.02F, 0.3F);
  }
  lighting.gloss = random.log_uniform(0.01F, 0.25F);
  lighting.gloss_focus = random.log_uniform(1, 14);
  lighting.redness = random.uniform(0, 0.9F);
  lighting.mottling = random.log_uniform(0.04F, 0.4F);
  lighting.roughness = random.log_uniform(0.008F, 0.13F);
  lighting.furrows = random.chance(0.5F) ? random.log_uniform(0.02F, 0.22F) : 0;
  // The flash sits beside the lens.
  const float aside = flash ? random.uniform(0.03F, 0.25F) : 0.8F * lean;
  lighting.relief = make_relief(random, {bearing.x * aside, bearing.y * aside, std::sqrt(1 - aside * aside)}, flash);
  lighting.ridge_depth = random.log_uniform(0.015F, 0.22F);
  lighting.side_share = random.uniform(0, 0.9F);
  lighting.contact = random.uniform(0.15F, 0.9F);
  lighting.seam = random.log_uniform(0.04F, 0.3F);
  lighting.pressure = saturate(random.uniform(-0.5F, 1.2F));
  lighting.centre = frame.centre();
  lighting.falloff = heading(random.within(kPi));
  lighting.falloff *= random.uniform(0.02F, flash ? 0.9F : 0.5F) / frame.extent();
  lighting.dapple = random.chance(0.12F) ? random.uniform(0.2F, 0.65F) : 0;

  lighting.gradient = heading(random.within(kPi));
  lighting.gradient *= random.uniform(0, 1.5F) / frame.extent();
  lighting.patchiness = random.log_uniform(0.02F, 0.3F);
  lighting.patch_size = frame.extent() * random.uniform(0.25F, 0.8F);

  const bool dark_room = flash && random.chance(0.5F);
  const float level = dark_room ? random.log_uniform(0.015F, 0.4F) : random.log_uniform(0.4F, 2.2F);
  lighting.backdrop_gain = random_tint(random, 0.2F) * (!flash && random.chance(0.1F) ? 3 * level : level);
  if (random.chance(0.6F)) {
    lighting.shadow_offset = -bearing * random.log_uniform(0.08F, 1.8F);
    lighting.shadow_depth = random.uniform(0.25F, flash ? 0.97F : 0.75F);
    lighting.shadow_softness = flash ? random.log_uniform(0.02F, 0.25F) : random.log_uniform(0.1F, 0.9F);
  }
  lighting.backdrop_contact = random.chance(0.3F) ? random.uniform() : 0;
  return lighting;
}

void light_backdrop(const Lighting& lighting, const std::vector<Limb>& limbs, const Window& window, cv::Mat3f& light) {
  cv::Mat1f shadow = cv::Mat1f::zeros(window.size);
  const float softness = lighting.shadow_softness + window.pixel();
  for (const Limb& limb : limbs) {
    if (lighting.shadow_depth == 0) break;
    limb.scan(window, lighting.shadow_offset, softness, [&](int x, int y, const Limb::Place& place) {
      shadow(y, x) = std::max(shadow(y, x), smoothstep(softness, -softness, place.distance));
    });
  }
  for (int y = 0; y < light.rows; ++y) {
    for (int x = 0; x < light.cols; ++x) {
      light(y, x) = light(y, x).mul(lighting.backdrop_gain) * (1 - lighting.shadow_depth * shadow(y, x));
    }
  }
}

void vary_light(const Lighting& lighting, const Window& window, cv::Mat3f& light) {
  for (int y = 0; y < light.rows; ++y) {
    for (int x = 0; x < light.cols; ++x) {
      const cv::Point2f point = window.to_scene(x, y) - lighting.centre;
      const cv::Point2f spot = point / lighting.patch_size + lighting.gradient * 900;
      const float root =
          1 + (lighting.gradient.dot(point) + lighting.patchiness * Texture::smooth()(spot.x, spot.y)) / 2;
      light(y, x) *= std::max(root * root, 0.1F);
    }
  }
}

void paint_limbs(const Lighting& lighting, const std::vector<Limb>& limbs, const Window& window, cv::Mat3f& light,
                 Surface* surface) {
  const float pixel = window.pixel();
  cv::Mat1f takes_shadow(window.size, lighting.backdrop_contact);
  for (const Limb& limb : limbs) {
    const float reach = limb.contact_reach + pixel;
    limb.scan(window, {}, reach, [&](int x, int y, const Limb::Place& place) {
      const float cover = saturate(0.5F - place.distance / pixel) * limb.opacity(place.along);
      Colour& colour = light(y, x);
      if (place.distance > -pixel) {
        const float nearness = square(saturate(1 - place.distance / reach)) * limb.opacity(place.along + limb.fade);
        const float shadow = lighting.contact * nearness * takes_shadow(y, x);
        colour = colour.mul({1 - 0.85F * shadow, 1 - shadow, 1 - shadow});
      }
      if (cover == 0) return;
      const Shaded shaded = shade(lighting, limb, place, pixel);
      const float exposure = hand_exposure(lighting, window.to_scene(x, y));
      colour = mix(colour, shaded.colour * exposure, cover);
      if (surface != nullptr) {
        const cv::Point2f tilt = window.step_in_pixels({shaded.normal[0], shaded.normal[1]}) * pixel;
        surface->note({x, y}, lighting.relief, limb, place, {tilt.x, tilt.y, shaded.normal[2]}, cover,
                      shaded.light * exposure);
      }
      takes_shadow(y, x) = mix(takes_shadow(y, x), 1, cover);
    });
  }
}

}  // namespace ridgeq::scene
