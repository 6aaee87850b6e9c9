#include "lab/train/utility/candidates.hpp"

#include "image/opencv.hpp"
#include "lab/train/utility/learner.hpp"

namespace ridgeq::train {
namespace {

using match::plain::Point;

constexpr float kReach = 12;             // In pixels.
constexpr float kLeastAgreement = 0.7F;  // The cosine between directions.

constexpr std::size_t kUnits = 32;
constexpr std::size_t kBatch = 128;
constexpr std::size_t kRounds = 10;
constexpr float kRate = 0.006F;
constexpr float kPull = 1e-4F;

/// Removes the first of `points` that agrees with `point`, if one does.
bool claim(std::vector<Point>& points, const Point& point) {
  const auto found = std::ranges::find_if(points, [&](const Point& other) {
    return length(other.at - point.at) < kReach && dot(other.direction, point.direction) > kLeastAgreement;
  });
  return found != points.end() && (points.erase(found), true);
}

}  // namespace

std::vector<Candidate> candidates_of(const Shot& shot) {
  measures::Sample sample(grey_view(shot.print), grey_view(shot.plain));
  const Box box = sample.crop_box();
  const measures::utility::Skin skin(sample);
  const ridges::Vector origin{static_cast<float>(box.x), static_cast<float>(box.y)};

  std::vector<Point> truth = shot.truth;
  std::array<std::vector<Point>, 2> extracted;
  if (!truth.empty())
    extracted = {match::plain::thinned_minutiae(sample.print()), match::plain::standard_minutiae(sample.print())};
  std::vector<Candidate> candidates;
  for (const measures::utility::Cues& cues : cues_of(skin, sample.is_photo())) {
    const ridges::Minutia& minutia = skin.minutiae[candidates.size()];
    const Point point{origin + ridges::in_pixels(minutia.at), minutia.direction};
    measures::utility::Reliability& outcome = candidates.emplace_back(Candidate{cues, {}}).outcome;
    if (!claim(truth, point)) continue;
    outcome.real = 1;
    for (std::vector<Point>& points : extracted) outcome.plain += claim(points, point) ? 0.5F : 0;
  }
  return candidates;
}

model::Network learn_reliability(synth::Random random, std::span<const Candidate> candidates) {
  Rows rows;
  for (const Candidate& candidate : candidates) rows.emplace_back(candidate.cues);
  Learner learner(fresh_network(random.fork(), rows, kUnits, 2), kPull);
  const std::size_t steps = kRounds * candidates.size() / kBatch;
  std::vector<float> state;
  for (std::size_t step = 0; step < steps; ++step) {
    for (std::size_t i = 0; i < kBatch; ++i) {
      const auto& [cues, outcome] = candidates[random.bits() % candidates.size()];
      learner.network.activate(cues, state);
      learner.blame(state, 0, (model::logistic(learner.network.output(0, state)) - outcome.real) / kBatch);
      learner.blame(state, 1, (model::logistic(learner.network.output(1, state)) - outcome.plain) / kBatch);
    }
    learner.step(kRate * static_cast<float>(steps - step) / static_cast<float>(steps));
  }
  return learner.network;
}

}  // namespace ridgeq::train
