#include <cmath>
#include <numeric>

#include "ridgeq/lab/report.hpp"

namespace ridgeq::report {

void Tally::add(const Assessment& assessment) {
  ++(assessment.score ? scores.at(*assessment.score) : unscored[assessment.status]);
  judged += assessment.score && assessment.verdict ? 1 : 0;
  retakes += assessment.score && assessment.verdict == Verdict::retake ? 1 : 0;
  for (const Feedback cause : assessment.feedback) ++causes[cause];
  if (!assessment.feedback.empty()) ++first_causes[assessment.feedback.front()];
}

void Tally::add(const Tally& other) {
  for (std::size_t score = 0; score < scores.size(); ++score) scores[score] += other.scores[score];
  judged += other.judged;
  retakes += other.retakes;
  for (const auto& [status, count] : other.unscored) unscored[status] += count;
  for (const auto& [cause, count] : other.causes) causes[cause] += count;
  for (const auto& [cause, count] : other.first_causes) first_causes[cause] += count;
}

std::size_t Tally::below(int score) const {
  return std::accumulate(scores.begin(), scores.begin() + score, std::size_t{0});
}

std::size_t Tally::without_score() const {
  std::size_t sum = 0;
  for (const auto& [status, count] : unscored) sum += count;
  return sum;
}

std::size_t Tally::unread() const {
  return without_score() - (unscored.contains(Status::no_finger) ? unscored.at(Status::no_finger) : 0);
}

double Tally::mean() const {
  std::size_t sum = 0;
  for (std::size_t score = 0; score < scores.size(); ++score) sum += score * scores[score];
  return scored() > 0 ? static_cast<double>(sum) / static_cast<double>(scored()) : NAN;
}

double Tally::quantile(double share) const {
  const double wanted = share * static_cast<double>(scored());
  std::size_t count = 0;
  for (int score = 0; score <= 100; ++score) {
    count += scores[score];
    if (count > 0 && static_cast<double>(count) >= wanted) return score;
  }
  return NAN;
}

}  // namespace ridgeq::report
