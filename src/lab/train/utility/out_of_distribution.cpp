#include "lab/train/utility/out_of_distribution.hpp"

#include "lab/train/utility/shots.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::train {
namespace {

constexpr ClassifierDesign kDesign{16, 4, {.pull = 0.0006F}};
// In log odds. A slight doubt is to cost a fingerprint no points, and real ones are odder than synthetic ones.
constexpr double kDecisiveness = 2.5;
constexpr double kBenefit = 3;

}  // namespace

Cohort decoys_of(const Options& options, const measures::Selection& selection, int count) {
  const auto measured = [&](std::size_t i) {
    synth::Random random(options.seed, {kDecoyStream, i});
    const float zoom = random.log_uniform(1, 3);
    const MeasurableShot shot = decoy_shot(random, i % 8 == 0 ? Input::photo : Input::print, zoom);
    return std::vector(1, measure(selection, grey_view(shot.print)));
  };
  Cohort decoys;
  for (const std::vector<float>& values : join_rows(options, "decoys", count, measured)) decoys.add(values, 0);
  return decoys;
}

nn::DenseNetwork learn_out_of_distribution(synth::Random random, const Rows& fingers, const Rows& decoys) {
  nn::DenseNetwork network = learn_classifier(random, fingers, decoys, kDesign);
  rescale(network, kDecisiveness, kBenefit);
  return network;
}

}  // namespace ridgeq::train
