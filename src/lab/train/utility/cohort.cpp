#include "lab/train/utility/cohort.hpp"

#include "core/model/calibrated_network.hpp"
#include "core/ridge/ridge_map.hpp"

namespace ridgeq::train {

std::uint32_t Cohort::add(std::span<const float> measures, int finger) {
  std::ranges::transform(measures, std::back_inserter(inputs.emplace_back()), model::network_input);
  fingers.push_back(finger);
  return inputs.size() - 1;
}

Rows Cohort::rows(std::size_t count) const {
  Rows rows;
  for (const std::span<const float> row : inputs) {
    if (!row.empty()) rows.push_back(row.first(count));
  }
  return rows;
}

void Cohort::append(Cohort other) {
  const auto first = static_cast<std::uint32_t>(inputs.size());
  std::ranges::move(other.inputs, std::back_inserter(inputs));
  std::ranges::copy(other.fingers, std::back_inserter(fingers));
  for (const auto& [score, probe, reference] : other.mated) mated.push_back({score, first + probe, first + reference});
  for (const auto& [original, copy, alike] : other.copies) copies.push_back({first + original, first + copy, alike});
}

Cohort Cohort::part(int fold, int folds, bool inside) const {
  const auto leaves = [&](std::uint32_t capture) { return (fingers[capture] % folds == fold) != inside; };
  Cohort part = *this;
  std::erase_if(part.mated, [&](const evaluate::Pair& pair) { return leaves(pair.probe); });
  std::erase_if(part.copies, [&](const Copy& copy) { return leaves(copy.original); });
  return part;
}

Panel::Panel(GreyView print) {
  // Fielded matchers know nothing of residue.
  const RidgeMap map = ridge::analyse(print, {.method = std::nullopt});
  minutiae_ = {match::plain::thinned_minutiae(print), match::plain::standard_minutiae(print),
               match::plain::confident_minutiae(map)};
  own_ = match::Template(map);
}

double Panel::compare_with(const Panel& other) const {
  // What is added to each score is what chance gives, so that differences below it count for little.
  double sum = 0.7 * std::log(5 + compare(own_, other.own_));
  for (std::size_t i = 0; i < minutiae_.size(); ++i)
    sum += std::log(3 + match::plain::edge_score(minutiae_[i], other.minutiae_[i]));
  return sum;
}

}  // namespace ridgeq::train
