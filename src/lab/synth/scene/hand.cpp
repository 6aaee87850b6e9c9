#include "lab/synth/scene/hand.hpp"

#include <algorithm>

namespace ridgeq::scene {
namespace {

// From the index to the little finger.
constexpr std::array kWidths{1.F, 1.04F, 0.98F, 0.87F};
constexpr std::array kLengths{4.3F, 4.7F, 4.35F, 3.5F};
constexpr std::array kRootDrops{0.18F, 0.F, 0.16F, 0.55F};

float root_of(const Limb& finger) { return finger.length - kFingerRoot; }

/// Turns `finger` about its root until its narrowest gap to the finger on its left is `gap`, within `reach` of its tip.
void close_up(Limb& finger, const Limb& left, float gap, float reach) {
  const cv::Point2f base = finger.point(root_of(finger), 0);
  for (int pass = 0; pass < 3; ++pass) {
    float turn = -1;
    for (float along = 0.6F; along < std::min(reach, root_of(finger) - 1.5F); along += 0.3F) {
      const Limb::Place place = left.place(finger.point(along, 0));
      if (place.along < 0.5F) continue;
      const float clearance = -place.across - place.section.radius - finger.section(along).radius;
      turn = std::max(turn, (gap - clearance) / (root_of(finger) - along));
    }
    if (turn == -1) return;
    root(finger, root_of(finger), base, std::atan2(finger.axis.y, finger.axis.x) - kPi / 2 + turn);
  }
}

std::array<Limb, 4> lay_out_fingers(Random& random, const Person& person, const Pose& pose) {
  std::array<Limb, 4> fingers;
  const bool cupped = random.chance(0.15F);  // Its fingers lean together, and their tips overlap.
  const float squeeze = cupped ? random.uniform(-0.3F, -0.1F) : random.uniform(-0.14F, 0.04F);
  const float reach = random.chance(0.6F) ? 1.3F : 9;  // Soft flesh gives way until the pads meet.
  const float stagger = random.uniform(0.3F, 1.25F);
  float x = -1.75F;
  float angle = pose.spread > 0 ? -1.2F * pose.spread : cupped ? 0.2F : 0.06F;
  for (int i = 0; i < 4; ++i) {
    const float width = kWidths[i] * random.uniform(0.9F, 1.1F);
    const float length = mix(kLengths[1], kLengths[i], stagger) * person.slenderness + random.within(0.15F);
    Limb& finger = fingers[i] = make_finger(random, person, width, length, pose.spread > 0 || cupped ? 1 : 0.55F);
    if (random.chance(i == 0 || i == 3 ? 0.3F : 0.04F)) roll(random, person, finger, i < 2 ? -1 : 1);
    const float radius = finger.section(length).radius * random.uniform(0.94F, cupped ? 1.3F : 1.06F);
    root(finger, length, {x + radius, kRootDrops[i]}, angle);
    x += 2 * radius;
    angle += pose.spread * random.uniform(0.3F, 1.7F);
    if (i == 0 || pose.spread > 0) continue;
    Limb& left = fingers[i - 1];
    const bool apart = random.chance(0.12F);
    close_up(finger, left, apart ? random.uniform(0.03F, 0.35F) : squeeze + random.within(0.04F), reach);
    if (apart || !pose.straight[i] || !pose.straight[i - 1]) continue;
    finger.neighbour_from[1] = finger.place(left.tip).along;
    left.neighbour_from[0] = left.place(finger.tip).along;
  }
  return fingers;
}

void add_palm(Random& random, const Person& person, float left, float right, DrawnHand& hand) {
  const float middle = (left + right) / 2;
  Limb arm = make_flesh(random, person, 30, 1.6F, 3);
  arm.colour = mix(person.skin.pad, person.skin.back, random.uniform(0.3F, 1));
  root(arm, 1.5F, {middle, 5.5F}, random.normal(0, 0.2F));
  hand.limbs.push_back(arm);
  if (random.chance(0.3F)) {
    Limb sleeve = make_flesh(random, person, 28, 2.2F, 3.4F);
    sleeve.colour = sleeve.flushed = sleeve.side = random_tint(random, 0.8F) * random.log_uniform(0.01F, 0.5F);
    sleeve.cap = 0.3F;
    sleeve.axis = arm.axis;
    sleeve.tip = arm.point(random.uniform(2.5F, 5), 0);
    hand.limbs.push_back(sleeve);
  }
  Limb palm = make_palm(random, person, right - left);
  root(palm, 0, {middle + 0.1F, -0.1F}, 0.08F);
  hand.limbs.push_back(palm);
}

void add_digit(Random& random, const Person& person, const Pose& pose, Limb digit, DrawnHand& hand) {
  if (pose.from_behind) turn_over(random, person, digit);
  if (person.nail_length > 0 && random.chance(0.8F)) {
    hand.limbs.insert(hand.limbs.begin(), make_nail_end(random, person, digit));
    for (int& index : hand.digits) ++index;
  }
  hand.digits.push_back(static_cast<int>(hand.limbs.size()));
  // Each finger meets the light at its own angle and distance, and the flash may wash one out.
  digit.exposure = random.chance(0.06F) ? random.uniform(1.3F, 2.2F) : std::exp(random.within(0.22F));
  if (random.chance(0.06F)) digit.stain = random_tint(random, 1) * 0.12F;
  hand.limbs.push_back(digit);
  if (random.chance(0.05F)) hand.limbs.push_back(make_ring(random, person, digit));
}

void add_thumb(Random& random, const Person& person, const Pose& pose, float left, DrawnHand& hand) {
  const float angle = -random.uniform(5, 80) * kDegree;
  const cv::Point2f base{left - random.uniform(0.4F, 1.2F), random.uniform(2.7F, 3.4F)};
  Limb ball = make_flesh(random, person, 4.4F, 0.85F, 1.5F);
  ball.flatness = 0.6F;
  ball.fade = 2.6F;
  ball.contact_reach = 0.02F;
  root(ball, 0.7F, base, -0.85F + random.within(0.15F));
  hand.limbs.push_back(ball);

  Limb thumb = make_thumb(random, person);
  root(thumb, thumb.length - 1.8F, base, angle);
  // Beside an open hand the thumb is seen partly from its side.
  const bool alone = std::ranges::count(pose.straight, true) == 0;
  if (random.chance(alone ? 0.15F : 0.55F)) roll(random, person, thumb, 1);
  add_digit(random, person, pose, thumb, hand);
}

void add_tucked_thumb(Random& random, const Person& person, float left, DrawnHand& hand) {
  Limb thumb = make_thumb(random, person);
  turn_over(random, person, thumb);
  thumb.contact_reach = 0.3F;
  const cv::Point2f base{left + random.within(0.5F), random.uniform(1.6F, 3.2F)};
  root(thumb, thumb.length - 1.8F, base, random.uniform(35, 85) * kDegree);
  hand.limbs.push_back(thumb);
}

/// Neighbours overlap, and either may be in front.
std::array<int, 4> depth_order(Random& random) {
  std::array order{0, 1, 2, 3};
  for (int i = 3; i > 0; --i) std::swap(order[i], order[random.integer(0, i)]);
  return order;
}

}  // namespace

DrawnHand make_hand(Random& random, const Person& person, const Pose& pose) {
  const std::array<Limb, 4> fingers = lay_out_fingers(random, person, pose);
  const auto base = [&](int i) { return fingers[i].point(root_of(fingers[i]), 0); };
  const float left = base(0).x - 0.6F;

  DrawnHand hand;
  add_palm(random, person, left, base(3).x + 0.6F, hand);
  if (pose.thumb == Pose::Thumb::out) add_thumb(random, person, pose, left, hand);
  const auto thumbs = std::ssize(hand.digits);
  for (const int i : depth_order(random)) {
    if (pose.straight[i]) add_digit(random, person, pose, fingers[i], hand);
  }
  std::ranges::sort(hand.digits.begin() + thumbs, hand.digits.end(), {},
                    [&](int i) { return hand.limbs[i].point(root_of(hand.limbs[i]), 0).x; });

  const float rise = random.uniform(0.4F, 2.3F);
  const float nearness = random.uniform(1.05F, 1.65F);
  for (const int i : depth_order(random)) {
    if (pose.straight[i]) continue;
    Limb curled = make_curled_finger(random, person, kWidths[i] * nearness, random.uniform(2.6F, 4.2F));
    const cv::Point2f where{base(i).x * mix(1, nearness, 0.5F) + random.within(0.25F), base(i).y + random.within(0.4F)};
    root(curled, rise, where, 0.1F * (static_cast<float>(i) - 1.5F) + random.normal(0, 0.15F));
    hand.limbs.push_back(curled);
  }
  if (pose.thumb == Pose::Thumb::tucked) add_tucked_thumb(random, person, left, hand);
  for (Limb& limb : hand.limbs) {
    if (!pose.from_behind || limb.length < 4 || limb.length > 7 || limb.role != Limb::Role::other) continue;
    // From behind, the palm and the thumb's ball have the fingers' colour and no lines.
    limb.colour = hand.limbs[hand.digits.front()].colour;
    limb.flushed = hand.limbs[hand.digits.front()].flushed;
    limb.creases.clear();
  }
  return hand;
}

}  // namespace ridgeq::scene
