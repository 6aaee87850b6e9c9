#include "lab/train/utility/cohort.hpp"

#include "image/opencv.hpp"
#include "lab/train/utility/shots.hpp"
#include "model/network.hpp"

namespace ridgeq::train {

std::uint32_t Cohort::add(std::span<const float> measures, int finger) {
  std::ranges::transform(measures, std::back_inserter(inputs.emplace_back()), model::network_input);
  fingers.push_back(finger);
  return inputs.size() - 1;
}

void Cohort::add_decoys(const Options& options, Input input, const measures::Selection& selection, std::size_t count) {
  std::vector<std::vector<float>> measured(count);
  const auto work = [&](std::size_t i) {
    const Shot shot = decoy_shot(synth::Random(options.seed, {kDecoyStream, i}), input);
    measured[i] = measure(selection, grey_view(shot.print), grey_view(shot.plain));
  };
  io::parallel_for(options.threads, count, work, options.progress, "decoys");
  for (std::size_t i = 0; i < count; ++i) decoys.push_back(add(measured[i], static_cast<int>(i)));
}

void Cohort::append(Cohort other) {
  const auto first = static_cast<std::uint32_t>(inputs.size());
  std::ranges::move(other.inputs, std::back_inserter(inputs));
  std::ranges::copy(other.fingers, std::back_inserter(fingers));
  for (const auto& [score, probe, reference] : other.mated) mated.push_back({score, first + probe, first + reference});
  for (const auto& [original, copy, alike] : other.copies) copies.push_back({first + original, first + copy, alike});
  for (const std::uint32_t decoy : other.decoys) decoys.push_back(first + decoy);
}

Cohort Cohort::part(int fold, int folds, bool inside) const {
  const auto leaves = [&](std::uint32_t capture) { return (fingers[capture] % folds == fold) != inside; };
  Cohort part = *this;
  std::erase_if(part.mated, [&](const evaluate::Pair& pair) { return leaves(pair.probe); });
  std::erase_if(part.copies, [&](const Copy& copy) { return leaves(copy.original); });
  std::erase_if(part.decoys, leaves);
  return part;
}

Panel::Panel(GreyView print)
    : thinned_(match::plain::thinned_minutiae(print)),
      standard_(match::plain::standard_minutiae(print)),
      own_(image_view(as_mat(print))) {}

double Panel::compare_with(const Panel& other, double own_weight) const {
  return std::log1p(match::plain::rigid_score(thinned_, other.thinned_)) +
         std::log1p(match::plain::rigid_score(standard_, other.standard_)) +
         own_weight * std::log1p(compare(own_, other.own_));
}

}  // namespace ridgeq::train
