#pragma once

#include <climits>

#include "lab/evaluate/comparisons.hpp"
#include "lab/matching/plain/plain.hpp"
#include "lab/train/dense.hpp"
#include "lab/train/examples.hpp"
#include "ridgeq/lab/match.hpp"

namespace ridgeq::train {

/// Captures and how they matched their mates.
struct Cohort {
  /// A copy that must not score above its original, nor below it if it is `alike`.
  struct Copy {
    std::uint32_t original = 0;
    std::uint32_t copy = 0;
    bool alike = false;
  };

  std::vector<std::vector<float>> inputs;  ///< Of the network. Empty where the measures refused the capture.
  std::vector<int> fingers;                ///< Of each capture.
  int fingers_of_a_site = INT_MAX;         ///< Fingers are numbered site by site, from 0.
  std::vector<evaluate::Pair> mated;
  std::vector<Copy> copies;

  [[nodiscard]] std::size_t site_of(std::uint32_t capture) const { return fingers[capture] / fingers_of_a_site; }

  /// Returns the capture's index.
  std::uint32_t add(std::span<const float> measures, int finger);
  /// The first `count` inputs of each capture that has any.
  [[nodiscard]] Rows rows(std::size_t count) const;
  void append(Cohort other);

  /// The same captures, with the pairs and copies of those fingers alone that leave `fold` when divided by `folds`,
  /// or else of the others.
  [[nodiscard]] Cohort part(int fold, int folds, bool inside) const;
};

/// A print as four matchers keep it: ridgeq's own, and a plain one on each of three extractors.
class Panel {
 public:
  explicit Panel(GreyView print);

  /// A sum of the logarithms of their scores.
  [[nodiscard]] double compare_with(const Panel& other) const;

 private:
  std::array<std::vector<match::plain::PlainMinutia>, 3> minutiae_;
  match::Template own_;
};

}  // namespace ridgeq::train
