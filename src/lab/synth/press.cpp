#include "lab/synth/press.hpp"

#include <opencv2/imgproc.hpp>

#include "lab/synth/vectorised.hpp"

namespace ridgeq::synth {
namespace {

/// A sine's shape from two parabolas, for a phase in turns above -64.
float wave(float turns) {
  const float within = 2 * (turns + 64 - static_cast<float>(static_cast<int>(turns + 64))) - 1;
  return 4 * within * (1 - std::abs(within));
}

struct Touch {
  float beading;
  float speckle;
  float softness;
  float shading;
  float strength;
  float wear;
  float creases;
};

struct PressRow {
  const Texel* texels;
  const float* pressure;
  const float* threshold;
  const float* speckle;
};

RIDGEQ_VECTORISED void touch_row(float* __restrict contact, float* __restrict near, float* __restrict ridges,
                                 const PressRow in, int width, const Touch touch) {
  for (int x = 0; x < width; ++x) {
    const Texel texel = in.texels[x];
    const float ridge = mix(texel.height(), -0.25F, 0.85F * texel.worn(touch.wear));
    const float height = mix(ridge, -2.2F, texel.creased(touch.creases)) + touch.beading * texel.roughness() +
                         touch.speckle * in.speckle[x];
    const float depth = height - in.threshold[x];
    const float firmness = mix(1, saturate(0.1F + 0.5F * depth), touch.shading);
    contact[x] = touch.strength * firmness * smoothstep(-touch.softness, touch.softness, depth) *
                 smoothstep(-0.03F, 0.05F, in.pressure[x]);
    near[x] = smoothstep(-0.15F, 0.25F, in.pressure[x]) * saturate(0.75F - 0.6F * in.threshold[x]);
    ridges[x] = texel.height();
  }
}

template <typename Field>
Field per_pixel(const Field& cells, cv::Size size) {
  Field pixels;
  cv::resize(cells, pixels, cells.size() * kCell);
  return pixels(cv::Rect({}, size));
}

}  // namespace

cv::Point2f Placement::to_skin(cv::Point2f pixel) const {
  const cv::Point2f at = upright * (pixel - middle);
  const cv::Point2f share(at.x / reach.x, at.y / reach.y);
  const float slip = smoothstep(0.15F, 1.4F, std::sqrt(share.dot(share)));
  cv::Point2f moved = on_skin + at + slip * (drag + twist * cv::Point2f(-at.y, at.x));
  for (const Ripple& ripple : ripples) moved += ripple.shift * wave(ripple.frequency.dot(at) + ripple.phase);
  return moved;
}

float Placement::pressure(cv::Point2f pixel) const {
  const cv::Point2f at = upright * (pixel - middle);
  const float down = at.y / reach.y;
  const float across = at.x / reach.x * (1 - egg * std::clamp(down, -1.F, 1.F));
  const float x2 = across * across;
  const float y2 = down * down;
  return 1 - mix(x2 + y2, std::sqrt(x2 * x2 + y2 * y2), squareness);
}

Placement place_finger(Random random, const Master& master, const Scanner& scanner, const PrintCauses& causes) {
  Placement placement;
  const bool rolled = random.chance(0.5F) && scanner.sensor == Sensor::ink;
  const float spread = 1 + 0.22F * causes.hard_press - 0.28F * causes.light_press;
  const cv::Point2f whole{master.width * (rolled ? random.uniform(0.55F, 0.62F) : random.uniform(0.34F, 0.45F)),
                          master.length * random.uniform(0.33F, 0.43F)};
  const cv::Point2f lost = causes.partial * cv::Point2f{random.uniform(0.4F, 0.65F), random.uniform(0.55F, 0.7F)};
  placement.reach = spread * cv::Point2f(whole.x * (1 - lost.x), whole.y * (1 - lost.y));
  placement.squareness = random.uniform(0.15F, 0.65F);
  placement.egg = random.uniform(-0.04F, 0.14F);

  // A partial press is mostly of the tip or a side.
  const cv::Point2f tilt = heading(random.normal(-kPi / 2, 1.1F));
  placement.on_skin = master.centre + cv::Point2f{random.normal(0, 20), random.normal(5, 28)} +
                      1.1F * cv::Point2f(tilt.x * whole.x * lost.x, tilt.y * whole.y * lost.y);

  const cv::Point2f frame = cv::Point(scanner.size);
  const cv::Point2f away = 0.52F * causes.off_centre * heading(random.within(kPi));
  placement.middle = frame / 2 + cv::Point2f(away.x * frame.x, away.y * frame.y) +
                     cv::Point2f{random.normal(0, 9), random.normal(0, 11)};

  const bool swept = scanner.sensor == Sensor::thermal;
  const float turned = random.sign() * causes.rotation * (swept ? 15 : 50);
  const cv::Point2f axis = heading((turned + random.normal(0, 4)) * kDegree);
  placement.upright = {axis.x / scanner.scale[0], -axis.y / scanner.scale[1], axis.y / scanner.scale[0],
                       axis.x / scanner.scale[1]};

  const float force = (0.12F + causes.distortion + 0.2F * causes.hard_press) * (1 - lost.y);
  const float dragged = random.uniform();
  placement.drag = 48 * force * std::sqrt(dragged) * heading(random.within(kPi));
  placement.twist = 0.3F * force * std::sqrt(1 - dragged) * random.sign();
  for (Placement::Ripple& ripple : placement.ripples) {
    const float wavelength = random.uniform(200, 450);
    ripple = {heading(random.within(kPi)) / wavelength, random.uniform(),
              (1 + 4 * force) * heading(random.within(kPi))};
  }
  if (swept) {  // An unsteady sweep stretches and shears the rows.
    placement.ripples[0] = {{0, 1 / random.uniform(220, 400)}, random.uniform(), {random.within(6), 3 + 9 * force}};
  }
  return placement;
}

Impression press(Random random, const Master& master, const Placement& placement, const Scanner& scanner,
                 const PrintCauses& causes) {
  const cv::Size size = scanner.size;
  const cv::Size cells(size.width / kCell + 1, size.height / kCell + 1);
  Impression impression;
  impression.cells.create(cells);
  cv::Mat1f pressure = fractal_noise(random, cells, 22, 4, 0.55F);
  cv::Mat1f threshold = fractal_noise(random, cells, 20, 4, random.uniform(0.55F, 0.85F));

  const float firm = 0.65F * causes.hard_press - 0.6F * causes.light_press + random.within(0.12F);
  const float patchy = 0.15F + 0.35F * causes.dry + 0.55F * causes.wet + (scanner.sensor == Sensor::ink ? 0.15F : 0);
  const cv::Point2f leaning = cv::Point2f{random.within(1), random.within(1)} * (0.1F + patchy) / 200;
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      const cv::Point2f pixel = cv::Point2f(cv::Point(x, y) * kCell) + cv::Point2f(kCell - 1, kCell - 1) / 2;
      const cv::Point2f skin = placement.to_skin(pixel);
      const cv::Point2f kept(std::clamp(skin.x, 2.F, Master::kWidth - 4.F),
                             std::clamp(skin.y, 2.F, Master::kHeight - 4.F));
      impression.cells(y, x) = kept;
      const float within_master =
          std::min({kept.x - 8, Master::kWidth - 10 - kept.x, kept.y - 8, Master::kJoint + 8 - kept.y}) / 70;
      const float here = std::min(placement.pressure(pixel), within_master) + 0.04F * pressure(y, x);
      const float dome = saturate(here);
      pressure(y, x) = here;
      threshold(y, x) = scanner.bias - firm * (0.6F + 0.6F * dome) + 0.75F * smoothstep(0.4F, -0.1F, here) -
                        0.3F * dome + 0.15F + 1.15F * causes.dry - causes.wet * (0.6F + 1.1F * dome) +
                        patchy * threshold(y, x) + leaning.dot(pixel - placement.middle);
    }
  }

  cv::Mat4b texels;
  cv::remap(master.skin, texels, per_pixel(impression.cells, size), cv::noArray(), cv::INTER_LINEAR);
  pressure = per_pixel(pressure, size);
  threshold = per_pixel(threshold, size);
  const cv::Mat1f speckle = fractal_noise(random, size, 4, 2, 0.9F);
  const Touch touch{.beading = random.uniform(0.2F, 0.38F) + 0.35F * causes.dry,
                    .speckle = scanner.speckle + 0.15F * causes.dry,
                    .softness = scanner.softness,
                    .shading = scanner.shading,
                    .strength = 1 - 0.25F * causes.dry - 0.3F * causes.light_press,
                    .wear = causes.wear,
                    .creases = saturate(0.12F + 0.8F * causes.creases + 0.2F * causes.dry)};
  for (cv::Mat1f* field : {&impression.contact, &impression.near, &impression.ridges}) field->create(size);
  for (int y = 0; y < size.height; ++y) {
    touch_row(impression.contact[y], impression.near[y], impression.ridges[y],
              {texels.ptr<Texel>(y), pressure[y], threshold[y], speckle[y]}, size.width, touch);
  }
  impression.mask = pressure > 0;
  blank_outside_window(scanner, impression.mask, 0);
  return impression;
}

}  // namespace ridgeq::synth
