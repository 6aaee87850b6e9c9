#pragma once

#include "lab/synth/population.hpp"

namespace ridgeq::test {

/// A good synthetic photo of finger `number`, but for the given causes.
inline synth::PhotoSample photo(int number, const std::map<std::string, int>& causes = {}) {
  synth::Options options;
  options.quality = {95, 95};
  options.light = synth::Light::flash;
  options.causes = causes;
  static std::map<int, synth::Finger> fingers;
  if (!fingers.contains(number)) fingers.emplace(number, synth::make_finger(options, number));
  return synth::photograph(options, fingers.at(number), 1);
}

}  // namespace ridgeq::test
