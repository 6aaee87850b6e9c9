#include "lab/train/utility/candidates.hpp"

#include "core/quality/analysed.hpp"
#include "lab/train/dense.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::train {
namespace {

using match::plain::PlainMinutia;

constexpr float kReach = 12;             // In pixels.
constexpr float kLeastAgreement = 0.7F;  // The cosine between directions.

constexpr std::size_t kUnits = 32;
constexpr std::size_t kBatch = 128;
constexpr std::size_t kRounds = 10;
constexpr float kRate = 0.006F;
constexpr float kPull = 1e-4F;

/// Removes the first of `points` that agrees with `point`, if one does.
bool claim(std::vector<PlainMinutia>& points, const PlainMinutia& point) {
  const auto found = std::ranges::find_if(points, [&](const PlainMinutia& other) {
    return length(other.at - point.at) < kReach && dot(other.direction, point.direction) > kLeastAgreement;
  });
  return found != points.end() && (points.erase(found), true);
}

}  // namespace

std::vector<LabelledMinutia> candidates_of(const MeasurableShot& shot) {
  measures::Sample sample(grey_view(shot.print));
  const RidgeMap& map = quality::ridge_map_of(sample);

  std::vector<PlainMinutia> truth = shot.truth;
  std::array<std::vector<PlainMinutia>, 2> extracted;
  if (!truth.empty())
    extracted = {match::plain::thinned_minutiae(sample.print()), match::plain::standard_minutiae(sample.print())};
  std::vector<LabelledMinutia> candidates;
  for (const quality::FeatureVector& features : quality::feature_vectors_of(map)) {
    const ridge::PhaseSingularity& minutia = map.minutiae[candidates.size()];
    const PlainMinutia point{map.to_print()(minutia.at), minutia.direction};
    quality::Reliability& outcome = candidates.emplace_back(LabelledMinutia{features, {}}).outcome;
    if (!claim(truth, point)) continue;
    outcome.real = 1;
    for (std::vector<PlainMinutia>& points : extracted) outcome.plain += claim(points, point) ? 0.5F : 0;
  }
  return candidates;
}

nn::DenseNetwork learn_reliability(synth::Random random, std::span<const LabelledMinutia> candidates) {
  Rows rows;
  for (const LabelledMinutia& candidate : candidates) rows.emplace_back(candidate.features);
  nn::DenseNetwork network = fresh_network(random.fork(), rows, kUnits, 2);
  std::array<quality::Reliability, kBatch> outcomes;
  const auto draw = [&] {
    Rows batch;
    for (quality::Reliability& outcome : outcomes) {
      const LabelledMinutia& candidate = candidates[random.bits() % candidates.size()];
      batch.emplace_back(candidate.features);
      outcome = candidate.outcome;
    }
    return batch;
  };
  fit_dense(network, {static_cast<int>(kRounds * candidates.size() / kBatch), kRate, kPull}, draw,
            [&](nn::Tensor& odds) {
              for (int i = 0; i < std::ssize(outcomes); ++i) {
                odds.at(i, 0)[0] = (nn::logistic(odds.at(i, 0)[0]) - outcomes[i].real) / kBatch;
                odds.at(i, 0)[1] = (nn::logistic(odds.at(i, 0)[1]) - outcomes[i].plain) / kBatch;
              }
            });
  return network;
}

}  // namespace ridgeq::train
