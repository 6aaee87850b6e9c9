#pragma once

#include "lab/evaluate/comparisons.hpp"
#include "lab/match/plain/plain.hpp"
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
  std::vector<evaluate::Pair> mated;
  std::vector<Copy> copies;
  std::vector<std::uint32_t> decoys;

  /// Returns the capture's index.
  std::uint32_t add(std::span<const float> measures, int finger);
  /// Adds `count` pictures of things that are no fingerprints.
  void add_decoys(const Options& options, Input input, const measures::Selection& selection, std::size_t count);
  void append(Cohort other);

  /// The same captures, with the pairs and copies of those fingers alone that leave `fold` when divided by `folds`,
  /// or else of the others.
  [[nodiscard]] Cohort part(int fold, int folds, bool inside) const;
};

/// A print as three matchers of different kinds keep it.
class Panel {
 public:
  explicit Panel(GreyView print);

  /// A sum of the logarithms of their scores. Those of ridgeq's own span twice as many orders of magnitude.
  [[nodiscard]] double compare_with(const Panel& other, double own_weight = 0.5) const;

 private:
  std::vector<match::plain::Point> thinned_;
  std::vector<match::plain::Point> standard_;
  match::Template own_;
};

}  // namespace ridgeq::train
