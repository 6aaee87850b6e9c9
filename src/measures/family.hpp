#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <string_view>

#include "measures/sample.hpp"

namespace ridgeq::measures {

/// Why a sample has no value for some measure.
enum class Refusal : std::uint8_t {
  none,
  blank,
  little_foreground,
  few_minutiae,
  no_gradients,
  no_orientation_flow,
  no_ridges
};

/// A sentence for users, without a full stop.
std::string_view describe(Refusal refusal);

inline constexpr std::size_t kMaxFamilySize = 256;

/// Measures of one family, by their index in it.
using Wanted = std::bitset<kMaxFamilySize>;

/// Measures that are defined together. Models name them, so a change to a definition makes a new edition.
struct Family {
  std::string_view name;
  std::string_view edition;
  std::span<const std::string_view> measures;
  /// Sets at least the wanted ones of `values`, which has a place for each of `measures`.
  Refusal (*compute)(Sample& sample, const Wanted& wanted, std::span<double> values);
};

}  // namespace ridgeq::measures
