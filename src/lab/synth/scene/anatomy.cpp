#include "lab/synth/scene/anatomy.hpp"

namespace ridgeq::scene {
namespace {

float bell(float offset, float width) { return std::exp(-offset * offset / (width * width)); }

/// A bundle of `count` folds around `along`, the first of them the deepest.
void fold(Random& random, Limb& limb, float along, int count, float spread, float depth) {
  const float radius = limb.section(along).radius;
  const float slant = random.normal(0, 0.07F);
  const float curve = random.normal(0, 0.14F);
  for (int i = 0; i < count; ++i) {
    const bool main = i == 0;
    limb.creases.push_back({.along = along + (main ? 0 : random.within(spread)),
                            .slant = slant + random.within(0.06F),
                            .curve = curve + random.within(main ? 0.05F : 0.3F),
                            .width = random.log_uniform(0.018F, 0.08F),
                            .depth = depth * random.uniform(main ? 0.7F : 0.2F, 1),
                            .middle = random.within(main ? 0.2F : 0.6F) * radius,
                            .reach = random.uniform(main ? 1.4F : 0.6F, 2.2F) * radius});
  }
  limb.creases.push_back({along, slant, curve, random.uniform(0.1F, 0.3F), depth * random.uniform(0, 0.45F), 0, 3});
}

/// Faint lines in any direction: wrinkles and scars.
void scratch(Random& random, Limb& limb, int count, float depth) {
  for (int i = 0; i < count; ++i) {
    const float along = random.uniform(0.3F, limb.length);
    const float radius = limb.section(along).radius;
    limb.creases.push_back({along, random.normal(0, radius), random.within(0.3F), random.uniform(0.01F, 0.04F),
                            depth * random.uniform(0.1F, 0.5F), random.within(radius),
                            random.uniform(0.3F, 0.9F) * radius});
  }
}

/// The pads, joints and colours along a finger or thumb whose creases lie at `joints`.
void shape_digit(Random& random, const Person& person, Limb& limb, float radius, float growth, float neck,
                 const std::array<float, 3>& joints, float crookedness) {
  const float taper = person.taper + random.within(0.04F);
  const std::array bends{random.normal(0, 0.06F * crookedness), random.normal(0, 0.07F * crookedness)};
  const float knuckle = person.boniness * random.uniform(0.5F, 1.2F);
  const float swell = random.uniform(0.05F, 0.55F);
  const float flush = person.flush * random.uniform(0.6F, 1.2F);
  const float flush_end = joints[0] * random.uniform(0.6F, 1.3F);
  const std::array flushes{random.within(0.35F), random.within(0.5F), random.within(0.4F)};
  // A flexed finger's segments each face the light differently, and its flesh dents at the joints.
  const float flexion = random.chance(0.35F) ? random.uniform(0.1F, 0.4F) : 0;
  const std::array tilts{random.within(flexion), random.within(flexion), random.within(flexion)};
  const float dent = flexion * random.uniform(0, 0.3F);
  const float lean = random.within(0.06F);
  const float unevenness = random.uniform(0, 0.03F);
  limb.carve([&](float along) {
    const float to_joint = along / joints[0];
    float girth = 1 + taper * (std::min(to_joint, 1.F) - 0.6F) - taper * bell(to_joint, 0.4F) / 2;
    girth += growth * std::max(0.F, along - joints[0]) / (joints[2] - joints[0]);
    girth += knuckle * bell(along - joints[1], 0.6F) - neck * bell(along - joints[0] - 2 * neck, 0.22F + 2 * neck);
    girth -= dent * bell(along - joints[1], 0.2F);
    girth += unevenness * Texture::smooth()(limb.grain.x + along, limb.grain.y);
    const int segment = (along > joints[0]) + (along > joints[1]);
    const float start = segment == 0 ? 0 : joints[segment - 1];
    const float phase = std::min((along - start) / (joints[segment] - start), 1.F);
    return Limb::Section{
        radius * girth,
        bends[0] * std::max(0.F, along - joints[0]) + bends[1] * std::max(0.F, along - joints[1]) +
            lean * bell(along, 0.5F),
        along < joints[2] ? tilts[segment] + swell * (2 * phase - 1) * std::abs(2 * phase - 1) : 0,
        flush * smoothstep(flush_end + 0.3F, flush_end - 0.5F, along) + flushes[segment] * std::sin(kPi * phase)};
  });
  limb.role = Limb::Role::fingertip;
  limb.joint = joints[0];
  limb.cap = radius * (person.pointedness + random.within(0.1F));
  limb.squareness = std::max(0.F, random.uniform(-0.2F, 0.45F));
  limb.flatness = random.uniform(0, 0.7F);
  limb.fade = kFingerRoot;
  limb.foot_cap = 0.1F;
  const bool wrinkled = random.chance(0.25F);
  fold(random, limb, joints[0], random.integer(1, 3) + (wrinkled ? 3 : 0), wrinkled ? 0.3F : 0.16F,
       person.crease_depth * random.uniform(0.3F, 1.1F));
  fold(random, limb, joints[1], random.integer(2, 3), 0.2F, person.crease_depth * 1.2F);
  fold(random, limb, joints[2], random.integer(1, 2), 0.2F, person.crease_depth);
  scratch(random, limb, random.integer(0, 4), person.crease_depth);
}

Colour back_colour(Random& random, const Person& person) {
  const Colour colour = mix(person.skin.pad, person.skin.back, random.uniform(0.4F, 1));
  const float tan = random.uniform(0, 0.3F);
  return colour.mul({1, 1 - tan / 3, 1 - tan}) * random.uniform(0.6F, 1.05F);
}

}  // namespace

Person make_person(Random& random, const std::optional<synth::Skin>& skin) {
  Person person;
  const float tone = random.uniform();
  person.skin = skin.value_or(synth::make_skin(random, tone));
  person.skin.pad = mix(person.skin.pad, person.skin.flushed, std::max(0.F, random.uniform(-0.6F, 0.8F)));
  person.skin.crease = mix(person.skin.crease, person.skin.flushed * 0.5F, random.uniform());
  person.skin.crease *= random.uniform(0.5F, 1);
  person.nail = mix(person.skin.pad, person.skin.flushed, random.uniform(0, 1.3F));
  person.nail = mix(person.nail, {0.7F, 0.58F, 0.58F}, random.uniform(0, 0.75F));
  if (random.chance(0.12F))
    person.nail = Colour{random.uniform(0, 0.7F), random.uniform(0, 0.2F), random.uniform(0, 0.3F)};
  person.slenderness = random.uniform(0.78F, 1.25F);
  person.boniness = random.chance(0.35F) ? random.uniform(0.08F, 0.25F) : random.uniform(-0.02F, 0.08F);
  person.taper = random.uniform(0, 0.3F);
  person.pointedness = random.uniform(0.78F, 1.35F);
  person.crease_depth = random.uniform(0.25F, 1.25F);
  person.flush = random.uniform(-0.1F, 0.9F);
  person.nail_length = random.chance(0.3F) ? random.log_uniform(0.04F, 0.45F) : 0;
  return person;
}

Limb make_flesh(Random& random, const Person& person, float length, float tip_radius, float foot_radius) {
  Limb limb;
  limb.length = length;
  limb.cap = std::min(tip_radius, length / 2);
  limb.foot_cap = std::min(foot_radius, length / 2);
  const Colour tint = random_tint(random, 0.04F);
  limb.colour = person.skin.pad.mul(tint);
  limb.flushed = person.skin.flushed.mul(tint);
  limb.side = person.skin.back;
  limb.crease_colour = person.skin.crease;
  limb.grain = {random.uniform(0, 50), random.uniform(0, 50)};
  const float flush = random.uniform(-0.1F, 0.3F);
  limb.carve([&](float along) { return Limb::Section{mix(tip_radius, foot_radius, along / length), 0, 0, flush}; });
  return limb;
}

Limb make_finger(Random& random, const Person& person, float width, float length, float crookedness) {
  Limb limb = make_flesh(random, person, length + kFingerRoot, width / 2, width / 2);
  const float first = width * std::pow(person.slenderness, 0.65F) * random.uniform(1.4F, 1.95F);
  const float second = mix(first, length, random.uniform(0.44F, 0.54F));
  const float growth = random.uniform(0.03F, 0.24F) - person.boniness / 3;
  const float neck = random.uniform(0, 0.06F);
  shape_digit(random, person, limb, width / 2, growth, neck, {first, second, length}, crookedness);
  return limb;
}

Limb make_thumb(Random& random, const Person& person) {
  const float width = random.chance(0.2F) ? random.uniform(1.3F, 1.8F) : random.uniform(1.05F, 1.32F);
  const float first = width * random.uniform(1.25F, 1.95F);
  const float second = first + random.uniform(1.2F, 1.8F);
  Limb limb = make_flesh(random, person, second + 1.8F, width / 2, width / 2);
  const float growth = random.uniform(0.1F, 0.7F);
  const float neck = random.uniform(0.04F, 0.26F);
  shape_digit(random, person, limb, width / 2, growth, neck, {first, second, second + 0.9F}, 1.8F);
  limb.cap *= random.uniform(1, 1.5F);
  limb.fade = 1.6F;
  return limb;
}

Limb make_curled_finger(Random& random, const Person& person, float width, float length) {
  Limb limb = make_flesh(random, person, length, width / 2, width * 0.38F);
  limb.role = Limb::Role::lookalike;
  limb.joint = 1.5F * width;
  limb.colour = back_colour(random, person);
  limb.flushed = limb.colour.mul({0.62F, 0.52F, 0.5F});
  limb.side = limb.colour * 0.7F;
  limb.cap *= random.uniform(0.7F, 1.15F);
  limb.squareness = random.uniform(0, 0.7F);
  limb.contact_reach = random.uniform(0.1F, 0.45F);
  const float bend = random.normal(0, 0.1F);
  const float dark = random.uniform(-0.3F, 1);
  const float second = length * random.uniform(0.5F, 0.65F);
  const float narrowing = random.uniform(0.1F, 0.32F);
  limb.carve([&](float along) {
    return Limb::Section{width / 2 * (1 - narrowing * along / length), bend * std::max(0.F, along - second),
                         0.5F * smoothstep(second - 0.3F, second + 0.6F, along) - 0.1F,
                         dark * (bell(along - 0.3F, 0.6F) + 0.6F * bell(along - second, 0.3F))};
  });
  fold(random, limb, 0.45F, random.integer(0, 4), 0.35F, random.uniform(0.05F, 0.4F));
  fold(random, limb, second, random.integer(0, 3), 0.2F, random.uniform(0, 0.3F));
  if (random.chance(0.6F))
    limb.nail = {{length - 0.45F, limb.section(length).shift / 8}, {0.4F, width * 0.26F}, person.nail};
  return limb;
}

void roll(Random& random, const Person& person, Limb& finger, float side) {
  const float narrowing = finger.narrowing = random.uniform(0.78F, 1);
  finger.roll = side * mix(65, 15, (narrowing - 0.78F) / 0.22F) * kDegree;
  const float curl = side * random.uniform(0, 0.25F);
  const float point = random.uniform(0, 0.35F);
  for (int i = 0; i <= Limb::kSections; ++i) {
    const float along = finger.length * i / Limb::kSections;
    const float to_end = std::max(0.F, 1 - along / finger.joint);
    finger.sections[i].radius *= narrowing * (1 - point * to_end * to_end);
    finger.sections[i].shift += curl * (2 * to_end - 1) * to_end;
  }
  if (random.chance(0.6F))
    finger.nail = {{0.45F, side * finger.section(0.45F).radius}, {0.45F, random.uniform(0.08F, 0.2F)}, person.nail};
}

void cut_short(Random& random, Limb& finger) {
  const Limb whole = finger;
  finger.fade = random.chance(0.5F) ? random.uniform(0.2F, 0.9F) : 0;
  finger.length = finger.joint + finger.fade + random.uniform(0, 0.4F);
  finger.foot_cap = 0.03F;
  finger.neighbour_from = Limb().neighbour_from;
  finger.carve([&](float along) { return whole.section(along); });
}

void turn_over(Random& random, const Person& person, Limb& finger) {
  const float width = finger.width();
  finger.role = Limb::Role::nail_side;
  finger.colour = back_colour(random, person);
  finger.flushed = finger.colour.mul({0.85F, 0.68F, 0.66F});
  finger.creases.clear();
  const float depth = random.log_uniform(0.06F, 0.45F);
  fold(random, finger, finger.joint, random.integer(2, 6), 0.25F, depth);
  fold(random, finger, finger.joint + 1.5F, random.integer(4, 8), 0.4F, 1.5F * depth);
  const float reach = width * random.uniform(0.33F, 0.5F);
  finger.nail = {.centre = {reach + random.uniform(-0.03F, 0.12F), random.normal(0, 0.07F)},
                 .reach = {reach, width * random.uniform(0.27F, 0.4F)},
                 .colour = mix(person.nail, finger.colour, random.uniform(0, 0.6F)),
                 .groove = random.uniform(0.2F, 0.9F),
                 .ends = random.uniform(0, 0.5F),
                 .sheen = random.chance(0.6F) ? random.log_uniform(0.03F, 0.35F) : 0,
                 .sheen_at = random.within(0.7F)};
}

Limb make_nail_end(Random& random, const Person& person, const Limb& finger) {
  const float radius = finger.width() * random.uniform(0.25F, 0.36F);
  Limb nail = make_flesh(random, person, 1.2F, radius, radius);
  nail.colour = nail.flushed = nail.side =
      mix(person.nail, {0.7F, 0.66F, 0.55F}, random.uniform()) * random.uniform(0.5F, 1.1F);
  nail.flatness = 0.9F;
  nail.axis = finger.axis;
  nail.tip = finger.point(0, random.within(0.1F)) - finger.axis * person.nail_length * random.uniform(0.6F, 1.2F);
  return nail;
}

Limb make_ring(Random& random, const Person& person, const Limb& finger) {
  const float along = finger.length - kFingerRoot - random.uniform(0.4F, 0.7F);
  const float radius = finger.section(along).radius * 1.06F;
  Limb ring = make_flesh(random, person, random.uniform(0.15F, 0.4F), radius, radius);
  ring.colour = ring.flushed = ring.side = Colour(1, 0.8F, random.uniform(0.3F, 0.9F));
  ring.colour *= random.log_uniform(0.05F, 1);
  ring.squareness = 1;
  ring.axis = finger.axis;
  ring.tip = finger.point(along, 0);
  return ring;
}

Limb make_palm(Random& random, const Person& person, float width) {
  Limb palm = make_flesh(random, person, random.uniform(5.8F, 6.8F), width / 2, width / 2);
  palm.cap = 0.9F;
  palm.foot_cap = 2.2F;
  palm.squareness = 0.7F;
  palm.flatness = 0.9F;
  palm.fade = 0.7F;
  const float hollow = random.uniform(0, 0.4F);
  const float flush = random.uniform(-0.2F, 0.6F);
  palm.carve([&](float along) {
    return Limb::Section{width / 2 * (0.97F + 0.09F * bell(along - 3, 1.8F) - 0.12F * bell(along - 6.5F, 1.5F)), 0,
                         hollow * (bell(along - 1.5F, 0.6F) - bell(along - 4, 0.9F)), flush * wave(along / 4 - 0.2F)};
  });
  // The heart, head and life lines.
  for (const auto [along, slant, curve, middle] :
       {std::array{1.4F, 0.2F, -0.08F, 0.8F}, {2.4F, 0.4F, 0.05F, -0.6F}, {4.2F, 2.F, 0.45F, -1.2F}}) {
    palm.creases.push_back({along + random.within(0.25F), slant + random.within(0.12F), curve,
                            random.uniform(0.04F, 0.08F) * (1 + slant), person.crease_depth, middle, 2.4F});
  }
  scratch(random, palm, random.integer(3, 16), 1.5F * person.crease_depth);
  return palm;
}

void root(Limb& limb, float along, cv::Point2f where, float angle) {
  limb.axis = heading(angle + kPi / 2);
  limb.tip += where - limb.point(along, 0);
}

}  // namespace ridgeq::scene
