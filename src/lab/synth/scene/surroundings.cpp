#include "lab/synth/scene/surroundings.hpp"

namespace ridgeq::scene {
namespace {

using Figuring = Material::Figuring;

Colour random_colour(Random& random, const Colour& skin) {
  const float kind = random.uniform();
  const float level = random.chance(0.5F) ? random.uniform(0.15F, 0.9F) : random.log_uniform(0.01F, 0.5F);
  if (kind < 0.5F) return random_tint(random, 0.15F) * level;
  if (kind < 0.62F) return skin.mul(random_tint(random, 0.25F)) * random.log_uniform(0.35F, 1.5F);
  if (kind < 0.8F) {  // Wood, cardboard and leather.
    const float green = random.uniform(0.25F, 0.8F);
    return Colour(1, green, green * random.uniform(0.25F, 0.8F)) * level;
  }
  return Colour{random.uniform(), random.uniform(), random.uniform()}.mul(random_tint(random, 0.5F)) * level;
}

Material make_material(Random& random, float extent, const Colour& skin, float plain_share) {
  Material material;
  material.pattern = random.chance(plain_share) ? Figuring::plain : static_cast<Figuring>(random.integer(1, 8));
  material.first = random_colour(random, skin);
  const Colour shade = material.first.mul(random_tint(random, 0.12F));
  material.second = random.chance(0.2F) ? random_colour(random, skin) : shade * random.log_uniform(0.2F, 2.2F);
  const float frequency = random.log_uniform(2.5F, 45) / extent;
  const bool streaked = material.pattern == Figuring::wood || random.chance(0.3F);
  material.frequency = {frequency * (streaked ? random.log_uniform(0.04F, 0.6F) : 1), frequency};
  material.grain = {random.uniform(0, 50), random.uniform(0, 50)};
  material.bias = random.within(1);
  material.roughness = material.pattern != Figuring::plain && random.chance(0.6F) ? random.uniform(0.03F, 0.35F) : 0;
  material.speckle_frequency = random.log_uniform(12, 50) / extent;
  return material;
}

/// Its size is in proportion to `extent`.
BackdropPatch make_patch(Random& random, const Window& frame, float extent, const Colour& skin, float grid_angle) {
  BackdropPatch patch;
  const cv::Point2f pixel{random.uniform(0, frame.size.width), random.uniform(0, frame.size.height)};
  patch.centre = frame.to_scene(pixel);
  patch.axis = heading(random.chance(0.6F) ? grid_angle + kPi / 2 * random.integer(0, 1) : random.within(kPi));
  const float kind = random.uniform();
  const float size = extent * random.log_uniform(0.02F, 0.35F);
  if (kind < 0.2F) {  // The edge of a desk, a door or a wall.
    patch.reach = {2 * extent, extent * random.uniform(0.05F, 0.4F)};
  } else if (kind < 0.45F) {  // A pen, a cable, a chair's leg.
    patch.reach = {extent * random.log_uniform(0.1F, 1), extent * random.log_uniform(0.003F, 0.06F)};
  } else {
    patch.reach = {size * random.log_uniform(1, 2.5F), size};
    if (random.chance(0.15F)) patch.hollow = extent * random.log_uniform(0.005F, 0.04F);
  }
  patch.corner = patch.reach.y * saturate(random.uniform(-0.8F, 1.6F));
  if (random.chance(0.25F)) patch.wobble = patch.reach.y * random.uniform(0.05F, 0.35F);
  if (random.chance(0.2F)) patch.softness = patch.reach.y * random.uniform(0.1F, 0.8F);
  if (random.chance(0.2F)) patch.taper = random.uniform(0.2F, 1);
  if (random.chance(0.2F)) patch.curve = random.within(0.4F) * patch.reach.x;
  if (random.chance(0.4F)) patch.bulge = random.uniform(0.2F, 0.8F);
  patch.material = make_material(random, extent, skin, 0.65F);
  if (random.chance(0.06F))
    patch.material.first = random_tint(random, 0.3F) * random.uniform(1, 5);  // A lamp or window.
  return patch;
}

float pattern_share(const Material& material, float u, float v) {
  const Texture& smooth = Texture::smooth();
  switch (material.pattern) {
    case Figuring::plain:
      return 0;
    case Figuring::cloudy:
      return 0.5F + 0.3F * Texture::fractal()(u / 2, v / 2);
    case Figuring::blotched:
      return 3 * (Texture::fractal()(u, v) - material.bias - 0.4F);
    case Figuring::wood:
      return 0.5F + 0.2F * wave(v + 0.9F * smooth(u, v / 4)) + 0.2F * Texture::fractal()(u / 2, v);
    case Figuring::striped:
      return 2.5F * (wave(v + 0.1F * smooth(u / 3, v / 3)) + 0.8F * material.bias);
    case Figuring::tiled:
      return 4 * (std::max(wave(u + material.bias * static_cast<float>(cvFloor(v))), wave(v)) - 0.55F -
                  0.3F * material.bias);
    case Figuring::veined:
      return 1 - (4 + 3 * material.bias) * std::abs(smooth(u / 2, v / 2) + 0.3F * smooth(u, v));
    case Figuring::pebbled:
      return 1.1F - std::abs(smooth(u, v)) + material.bias * (smooth(u + 0.2F, v) - smooth(u, v));
    case Figuring::woven:
      return 0.5F + 0.22F * (smooth(u / 3, 4 * v) + smooth(4 * u, v / 3));
  }
  return 0;
}

Colour colour_at(const Material& material, float along, float across) {
  const float u = along * material.frequency.x + material.grain.x;
  const float v = across * material.frequency.y + material.grain.y;
  const Colour colour = mix(material.first, material.second, saturate(pattern_share(material, u, v)));
  if (material.roughness == 0) return colour;
  const float speckle = Texture::fractal()(along * material.speckle_frequency, across * material.speckle_frequency);
  return colour * std::max(0.1F, 1 + material.roughness * speckle);
}

float distance_outside(const BackdropPatch& patch, float along, float across) {
  const float x = std::abs(along) - patch.reach.x + patch.corner;
  const float y =
      std::abs(across) - patch.reach.y * (1 - patch.taper * (0.5F + 0.5F * along / patch.reach.x)) + patch.corner;
  float distance = (x > 0 && y > 0 ? std::sqrt(x * x + y * y) : std::max(x, y)) - patch.corner;
  if (patch.wobble > 0) {
    distance +=
        patch.wobble * Texture::smooth()(along / patch.reach.y + patch.material.grain.x, across / patch.reach.y);
  }
  return patch.hollow > 0 ? std::abs(distance + patch.hollow / 2) - patch.hollow / 2 : distance;
}

}  // namespace

BackdropPatch make_backdrop(Random& random, const Window& frame, const Colour& skin) {
  const float extent = frame.extent();
  BackdropPatch backdrop{.centre = frame.centre(),
                         .axis = heading(random.within(kPi)),
                         .reach = {9 * extent, 9 * extent},
                         .material = make_material(random, extent, skin, 0.35F)};
  if (random.chance(0.12F)) {  // A plastered wall, which may be as warm and as light as skin.
    const float warmth = random.uniform(0, 0.4F);
    backdrop.material.pattern = Figuring::plain;
    backdrop.material.first = Colour(1, 1 - 0.6F * warmth, 1 - warmth) * random.uniform(0.2F, 0.7F);
    backdrop.material.roughness = random.uniform(0.05F, 0.4F);
    backdrop.material.speckle_frequency = random.log_uniform(15, 90) / extent;
  }
  return backdrop;
}

std::vector<BackdropPatch> make_surroundings(Random& random, const Window& frame, const Colour& skin, bool crowded) {
  const float extent = frame.extent();
  std::vector patches{make_backdrop(random, frame, skin)};
  const float grid_angle = std::atan2(patches[0].axis.y, patches[0].axis.x);
  const int count = random.chance(0.3F) ? 0 : cvRound(random.log_uniform(1, 26));
  for (int i = 0; i < count; ++i) patches.push_back(make_patch(random, frame, extent, skin, grid_angle));
  // A shelf, a keyboard or a street: many small things, in a few colours.
  const int crowd = crowded ? random.integer(20, 150) : 0;
  const float smallness = random.uniform(0.15F, 0.5F);
  for (int i = 0; i < crowd; ++i) {
    BackdropPatch patch = make_patch(random, frame, extent * smallness, skin, grid_angle);
    const Colour kin = patches[random.integer(0, std::min(i, count + 3))].material.first;
    if (random.chance(0.6F)) patch.material.first = kin * random.log_uniform(0.4F, 1.8F);
    patches.push_back(patch);
  }
  return patches;
}

cv::Mat3f paint_surroundings(const std::vector<BackdropPatch>& patches, const Window& window) {
  cv::Mat3f light(window.size, Colour());
  for (const BackdropPatch& patch : patches) {
    const float edge = window.pixel() + patch.softness;
    const float margin = edge + 3 * patch.wobble;
    window.scan(patch.centre, patch.axis, patch.reach + cv::Point2f(margin, margin + std::abs(patch.curve)),
                [&](int x, int y, float along, float across) {
                  across -= patch.curve * along * along / (patch.reach.x * patch.reach.x);
                  const float cover = saturate(0.5F - distance_outside(patch, along, across) / edge);
                  if (cover == 0) return;
                  const float side = std::min(std::abs(across) / patch.reach.y, 1.F);
                  const Colour colour = colour_at(patch.material, along, across) * (1 - patch.bulge * side * side);
                  light(y, x) = mix(light(y, x), colour, cover);
                });
  }
  return light;
}

}  // namespace ridgeq::scene
