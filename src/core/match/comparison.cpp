#include "core/match/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

namespace ridgeq::match {
namespace {

constexpr std::size_t kAlignmentsGrown = 12;
constexpr std::size_t kAlignmentsChecked = 3;
constexpr float kDecisiveEvidence = 50;  // Two fingers do not reach it, so no other alignment need be tried.

bool holds(const Alignment& alignment, MinutiaPair pair) {
  return std::ranges::any_of(std::span(alignment.knots).first(alignment.count), [&](const Alignment::Knot& knot) {
    return knot.pair.a == pair.a && knot.pair.b == pair.b;
  });
}

float evidence(const Features& a, const Features& b) {
  const Likeness likeness = likeness_of(a, b);
  std::vector<Alignment> alignments;
  alignments.reserve(kAlignmentsGrown);
  for (const MinutiaPair seed : likeness.seeds) {
    if (std::ranges::any_of(alignments, [&](const Alignment& known) { return holds(known, seed); })) continue;
    alignments.push_back(grow_alignment(a, b, likeness, seed));
    if (alignments.size() == kAlignmentsGrown || alignments.back().evidence > kDecisiveEvidence) break;
  }

  std::vector<const Alignment*> ranked(alignments.size());
  std::ranges::transform(alignments, ranked.begin(), [](const Alignment& one) { return &one; });
  std::ranges::stable_sort(ranked, std::greater{},
                           [](const Alignment* one) { return one->evidence + 4 * one->likeness; });
  ranked.resize(std::min(ranked.size(), kAlignmentsChecked));
  float best = -HUGE_VALF;
  for (const Alignment* one : ranked) {
    if (one->evidence < best - kDecisiveEvidence) break;
    best = std::max(best, one->evidence + one->likeness + overlap_evidence(a, b, *one));
  }
  return best;
}

}  // namespace

float score(const Features& a, const Features& b) {
  if (a.count == 0 || b.count == 0) return 0;
  // The smaller print is warped onto the larger, which is quicker, and makes the order of the two immaterial.
  const auto size = [](const Features& print) {
    return std::tuple(print.samples.width(), print.count, print.period, print.at(0).x);
  };
  const float total = size(a) <= size(b) ? evidence(a, b) : evidence(b, a);
  // Bends negative evidence towards 0, and keeps its order.
  return std::max(total, 0.0F) + 2 * portable::log(1 + portable::exp(-std::abs(total) / 2));
}

}  // namespace ridgeq::match
