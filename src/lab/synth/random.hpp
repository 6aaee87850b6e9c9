#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>

#include "lab/synth/arithmetic.hpp"

namespace ridgeq::synth {

/// A seeded SplitMix64 stream. The distributions are our own, since <random>'s differ between standard libraries.
/// C++ leaves the order of a call's arguments and of an operator's operands open: draw once a statement, or in braces.
class Random {
 public:
  /// Different `keys` give unrelated streams, as in Random(seed, {finger, capture}).
  explicit Random(std::uint64_t seed, std::initializer_list<std::uint64_t> keys = {}) : state_(mix(seed + kStep)) {
    for (const std::uint64_t key : keys) state_ = mix(state_ ^ mix(key + 2 * kStep));
  }

  std::uint64_t bits() { return mix(state_ += kStep); }

  /// A stream for one stage, so that however much the stage draws, the later ones stay the same.
  Random fork() { return Random(bits()); }

  /// In [0, 1).
  float uniform() { return static_cast<float>(bits() >> 40) * 0x1p-24F; }
  float uniform(float low, float high) { return low + (high - low) * uniform(); }
  /// Between -reach and reach.
  float within(float reach) { return uniform(-reach, reach); }
  /// Uniform in the logarithm, for sizes and gains.
  float log_uniform(float low, float high) { return low * std::pow(high / low, uniform()); }
  /// Both ends included.
  int integer(int low, int high) { return low + static_cast<int>(((bits() >> 32) * (high - low + 1ULL)) >> 32); }
  bool chance(float probability) { return uniform() < probability; }
  float sign() { return chance(0.5F) ? 1 : -1; }

  float normal(float mean = 0, float deviation = 1) {
    const float radius = std::sqrt(-2 * std::log(1 - uniform()));
    return mean + deviation * radius * std::cos(2 * kPi * uniform());
  }

 private:
  static constexpr std::uint64_t kStep = 0x9E3779B97F4A7C15;

  static constexpr std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

}  // namespace ridgeq::synth
