#include "lab/train/utility/out_of_distribution.hpp"

#include "lab/train/utility/shots.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::train {
namespace {

constexpr std::size_t kUnits = 16;

constexpr int kBatch = 128;
constexpr int kFingersADecoy = 3;

constexpr float kPull = 1e-4F;
// In log odds. A slight doubt is to cost a fingerprint no points, and real ones are odder than synthetic ones.
constexpr double kDecisiveness = 2.5;
constexpr double kBenefit = 1.5;

}  // namespace

Cohort decoys_of(const Options& options, Input input, const measures::Selection& selection, int count) {
  const auto measured = [&](std::size_t i) {
    synth::Random random(options.seed, {kDecoyStream, i});
    const float zoom = random.log_uniform(1, 3);
    const MeasurableShot shot = decoy_shot(random, input, zoom);
    return std::vector(1, measure(selection, grey_view(shot.print), grey_view(shot.plain)));
  };
  Cohort decoys;
  for (const std::vector<float>& values : join_rows(options, "decoys", count, measured)) decoys.add(values, 0);
  return decoys;
}

nn::DenseNetwork learn_classifier(synth::Random random, const Rows& fingers, const Rows& decoys) {
  Rows all = fingers;
  all.insert(all.end(), decoys.begin(), decoys.end());
  nn::DenseNetwork network = fresh_network(random.fork(), all, kUnits, 1);
  const auto is_finger = [&](int i) { return i % (kFingersADecoy + 1) != 0 || decoys.empty(); };
  const auto draw = [&] {
    Rows batch;
    for (int i = 0; i < kBatch; ++i) {
      const Rows& rows = is_finger(i) ? fingers : decoys;
      batch.push_back(rows[random.bits() % rows.size()]);
    }
    return batch;
  };
  fit_dense(network, {.pull = kPull}, draw, [&](nn::Tensor& odds) {
    for (int i = 0; i < kBatch; ++i)
      *odds.at(i, 0) = (nn::logistic(*odds.at(i, 0)) - (is_finger(i) ? 1.F : 0.F)) / kBatch;
  });
  rescale(network, kDecisiveness, kBenefit);
  return network;
}

}  // namespace ridgeq::train
