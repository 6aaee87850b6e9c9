#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/model/sample.hpp"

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
constexpr std::string_view describe(Refusal refusal) {
  constexpr std::array<std::string_view, 7> kReasons{
      "",
      "the image is blank",
      "too little of the image shows ridges",
      "the print has fewer than six minutiae",
      "the print has no contrast",
      "the print is too small or too uniform to show the flow of its ridges",
      "no part of the print shows several ridges side by side"};
  return kReasons.at(static_cast<std::size_t>(refusal));
}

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
