#pragma once

#include "lab/synth/scene/limb.hpp"
#include "lab/synth/skin.hpp"

namespace ridgeq::scene {

// The parts of a hand. Each is made with its tip at the origin and is then put in place by `root`.

/// What one person's fingers have in common.
struct Person {
  synth::Skin skin;
  Colour nail;
  float slenderness = 1;
  float taper = 0;
  float boniness = 0;  ///< How much wider the middle joint is than the flesh around it.
  float pointedness = 0;
  float crease_depth = 0;
  float flush = 0;
  float nail_length = 0;  ///< Past the tip.
};

/// Without `skin`, of any tone.
Person make_person(Random& random, const std::optional<synth::Skin>& skin = {});

/// From its pad's side. `length` is to the palm's edge, beyond which it fades out. `crookedness` bends its joints.
Limb make_finger(Random& random, const Person& person, float width, float length, float crookedness);
Limb make_thumb(Random& random, const Person& person);

/// A finger folded onto the palm, whose knuckle stands where a tip would.
Limb make_curled_finger(Random& random, const Person& person, float width, float length);

/// Turns a finger or thumb partly onto its side, where it is narrower and curves towards its nail.
void roll(Random& random, const Person& person, Limb& finger, float side);

/// Ends a finger near its first joint, as a picture cut out of a larger one does.
void cut_short(Random& random, Limb& finger);

/// Shows the back of a finger or thumb, with its nail, in place of its pad.
void turn_over(Random& random, const Person& person, Limb& finger);

/// The end of the nail that shows from behind a finger already in place.
Limb make_nail_end(Random& random, const Person& person, const Limb& finger);

Limb make_ring(Random& random, const Person& person, const Limb& finger);

Limb make_palm(Random& random, const Person& person, float width);

/// A plain body in the palm's colours, to be a forearm or a muscle.
Limb make_flesh(Random& random, const Person& person, float length, float tip_radius, float foot_radius);

/// Puts the middle line's point `along` at `where`, with the tip turned clockwise by `angle` from straight up.
void root(Limb& limb, float along, cv::Point2f where, float angle);

/// How far a finger's foot reaches into the palm.
inline constexpr float kFingerRoot = 0.9F;

}  // namespace ridgeq::scene
