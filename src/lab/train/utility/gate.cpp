#include "lab/train/utility/gate.hpp"

#include "image/opencv.hpp"
#include "lab/train/utility/shots.hpp"

namespace ridgeq::train {
namespace {

constexpr std::size_t kUnits = 16;
constexpr int kSteps = 4000;
constexpr int kBatch = 128;
constexpr int kFingersADecoy = 3;
constexpr float kRate = 0.02F;
constexpr float kPull = 1e-4F;
// In log odds. A slight doubt is to cost a fingerprint no points, and real ones are odder than synthetic ones.
constexpr double kDecisiveness = 2.5;
constexpr double kBenefit = 1.5;

}  // namespace

Cohort decoys_of(const Options& options, Input input, const measures::Selection& selection, int count) {
  const auto measured = [&](std::size_t i) {
    synth::Random random(options.seed, {kDecoyStream, i});
    const float zoom = random.log_uniform(1, 3);
    const Shot shot = decoy_shot(random, input, zoom);
    return std::vector(1, measure(selection, grey_view(shot.print), grey_view(shot.plain)));
  };
  Cohort decoys;
  for (const std::vector<float>& values : join_rows(options, "decoys", count, measured)) decoys.add(values, 0);
  return decoys;
}

model::Network learn_gate(synth::Random random, const Rows& fingers, const Rows& decoys) {
  Rows all = fingers;
  all.insert(all.end(), decoys.begin(), decoys.end());
  Learner learner(fresh_network(random.fork(), all, kUnits, 1), kPull);
  std::vector<float> state;
  for (int step = 0; step < kSteps; ++step) {
    for (int i = 0; i < kBatch; ++i) {
      const bool is_finger = i % (kFingersADecoy + 1) != 0 || decoys.empty();
      const Rows& rows = is_finger ? fingers : decoys;
      learner.network.activate(rows[random.bits() % rows.size()], state);
      learner.blame(state, 0, (model::logistic(learner.network.output(0, state)) - (is_finger ? 1.F : 0.F)) / kBatch);
    }
    learner.step(kRate * static_cast<float>(kSteps - step) / kSteps);
  }
  rescale(learner.network, kDecisiveness, kBenefit);
  return learner.network;
}

}  // namespace ridgeq::train
