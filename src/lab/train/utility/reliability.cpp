#include <fmt/core.h>

#include "core/model/calibrated_network.hpp"
#include "lab/train/examples.hpp"
#include "lab/train/recipe.hpp"
#include "lab/train/utility/candidates.hpp"

namespace ridgeq::train {
namespace {

constexpr int kSamples = 4900;
constexpr int kPrintsOfAFinger = 5;
constexpr int kPhotosOfAFinger = 2;

std::vector<LabelledMinutia> finger_candidates(const synth::Options& population, const synth::Finger& finger) {
  std::vector<LabelledMinutia> all;
  const auto add = [&](const MeasurableShot& shot) { std::ranges::move(candidates_of(shot), std::back_inserter(all)); };
  const SiteSubject subject(population, finger);
  for (int capture = 0; capture < kPrintsOfAFinger + kPhotosOfAFinger; ++capture)
    add(subject.capture(capture < kPrintsOfAFinger ? Input::print : Input::photo, capture + 1)
            .shot(capture == 0 ? Change::negative : Change::none));
  const synth::Random random(population.seed, {kDecoyStream, static_cast<std::uint64_t>(finger.number)});
  if (finger.number % 2 == 0) add(decoy_shot(random, finger.number % 8 == 0 ? Input::photo : Input::print));
  return all;
}

}  // namespace

Trained train_reliability(const Options& options) {
  if (!options.labels.empty())
    throw Error("reliability needs the true minutiae of synthetic samples; leave out the labels");
  const int samples = options.samples.value_or(kSamples);
  const std::vector<LabelledMinutia> candidates =
      sample_fingers(options, {}, samples / (kPrintsOfAFinger + kPhotosOfAFinger), finger_candidates);
  // They come finger by finger, so the last tenth is of fingers that the network has not seen.
  const std::span held_out = std::span(candidates).last(candidates.size() / 10);
  const nn::DenseNetwork network =
      learn_reliability(synth::Random(options.seed), std::span(candidates).first(candidates.size() - held_out.size()));

  double real = 0;
  double wrong = 0;
  for (const auto& [features, outcome] : held_out) {
    real += outcome.real;
    wrong += (quality::rate(network, {&features, 1}).front().real > 0.5F) != (outcome.real == 1) ? 1 : 0;
  }
  const auto count = static_cast<double>(held_out.size());
  Summary summary;
  summary.figures = {{"candidate minutiae", static_cast<double>(candidates.size())},
                     {"held out: share that is true", real / count, 3},
                     {"held out: share misjudged", wrong / count, 3}};
  return {{"reliability",
           fmt::format("Rates minutiae; from {} synthetic captures, seed {}", samples, options.seed),
           {},
           "reliability",
           model::pack_network(network)},
          summary};
}

}  // namespace ridgeq::train
