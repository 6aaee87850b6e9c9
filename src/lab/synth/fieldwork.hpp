#pragma once

#include "lab/synth/population.hpp"

// Prints as real collections have them. There the faults are not drawn afresh for each print: most come with the
// device, with how its users are instructed, and above all with the person's skin.
namespace ridgeq::synth {

/// A device, and how it is used. Each trait is a deviation between one finger's presses.
struct Site {
  Scanner scanner;
  float misplacement = 0;  ///< In pixels.
  float dragging = 0;
  float firmness = 0;
  float dampness = 0;
  bool uses_cards = false;
};

/// A finger at a site, and what its presses have in common.
struct Subject {
  Site site;
  Master master;
  float firmness = 0;
  float dampness = 0;  ///< Negative for dry skin.
  float wear = 0;
  float creases = 0;
  float sweat = 0;
};

Site make_site(Random random);

Subject make_subject(Random random, const Site& site, const Master& master);

Print press_at_site(Random random, const Subject& subject);

}  // namespace ridgeq::synth
