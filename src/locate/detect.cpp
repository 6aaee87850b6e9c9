#include "locate/detect.hpp"

#include <algorithm>
#include <cmath>

#include "image/sampling.hpp"

namespace ridgeq::locate {
namespace {

// The detector's output, as training/locator_data.py teaches it.
enum Channel { kScore, kToTipX, kToTipY, kDirectionX, kDirectionY, kLogWidth };
constexpr float kCell = 4;
constexpr float kUnitWidth = 24;

constexpr float kLeastVote = -1.2F;
constexpr float kLeastScore = -0.7F;
/// A candidate below this is worth a second opinion.
constexpr float kSureScore = 1;
constexpr std::size_t kMostCandidates = 12;

cv::Point2f unit(cv::Point2f vector) { return vector / std::max(cv::norm(vector), 1e-6); }

cv::Point2f pad_of(const Pose& pose) { return pose.tip - pose.direction * 0.8F * pose.width; }

/// Each cell's own idea of the fingertip that it lies in, the surest first.
std::vector<Candidate> votes_of(const network::Tensor& cells) {
  std::vector<Candidate> votes;
  for (int y = 0; y < cells.size().height; ++y) {
    for (int x = 0; x < cells.size().width; ++x) {
      const float* cell = cells.at(x, y);
      if (cell[kScore] < kLeastVote) continue;
      const float width = kUnitWidth * std::exp(std::clamp(cell[kLogWidth], -2.F, 2.5F));
      const cv::Point2f centre = cv::Point2f(x + 0.5F, y + 0.5F) * kCell - cv::Point2f(0.5F, 0.5F);
      const cv::Point2f tip = centre + cv::Point2f(cell[kToTipX], cell[kToTipY]) * width;
      votes.push_back({{tip, unit({cell[kDirectionX], cell[kDirectionY]}), width}, cell[kScore]});
    }
  }
  std::ranges::stable_sort(votes, std::greater(), &Candidate::score);
  return votes;
}

/// Removes the first vote with all that are of its finger, and returns the mean of those that agree with it.
Candidate take_consensus(std::vector<Candidate>& votes) {
  const Candidate leader = votes.front();
  Pose sum;
  float total = 0;
  std::erase_if(votes, [&](const Candidate& vote) {
    if (!same_finger(leader.pose, vote.pose)) return false;
    if (vote.pose.direction.dot(leader.pose.direction) < 0) return true;
    const float weight = vote.score - kLeastVote;
    sum = {sum.tip + vote.pose.tip * weight, sum.direction + vote.pose.direction * weight,
           sum.width + vote.pose.width * weight};
    total += weight;
    return true;
  });
  return {{sum.tip / total, unit(sum.direction), sum.width / total}, leader.score};
}

std::vector<Candidate> candidates_of(const network::Tensor& cells) {
  std::vector<Candidate> votes = votes_of(cells);
  std::vector<Candidate> candidates;
  while (!votes.empty() && votes.front().score >= kLeastScore && candidates.size() < kMostCandidates) {
    candidates.push_back(take_consensus(votes));
  }
  return candidates;
}

/// Averages into `cells` what the detector made of the same picture upside down. The surer view has more say in a pose.
void blend_turned(const network::Tensor& turned, network::Tensor& cells) {
  const cv::Size size = cells.size();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      float* cell = cells.at(x, y);
      const float* other = turned.at(size.width - 1 - x, size.height - 1 - y);
      const float share = std::clamp(0.5F + (other[kScore] - cell[kScore]) / 3, 0.F, 1.F);
      for (const int channel : {kToTipX, kToTipY, kDirectionX, kDirectionY}) {
        cell[channel] = std::lerp(cell[channel], -other[channel], share);
      }
      cell[kLogWidth] = std::lerp(cell[kLogWidth], other[kLogWidth], share);
      cell[kScore] = (cell[kScore] + other[kScore]) / 2;
    }
  }
}

Pose enlarged(const Pose& pose, cv::Point2f scale) {
  const cv::Point2f along(pose.direction.x * scale.x, pose.direction.y * scale.y);
  return {{(pose.tip.x + 0.5F) * scale.x - 0.5F, (pose.tip.y + 0.5F) * scale.y - 0.5F},
          unit(along),
          pose.width * scale.x * scale.y / static_cast<float>(cv::norm(along))};
}

}  // namespace

bool same_finger(const Pose& first, const Pose& second) {
  const Pose& wider = first.width > second.width ? first : second;
  const cv::Point2f offset = (pad_of(first) - pad_of(second)) / wider.width;
  return std::hypot(offset.dot(wider.direction) / 1.1F, offset.cross(wider.direction) / 0.5F) < 1;
}

std::vector<Candidate> detect(const network::Network& detector, const ImageView& photo) {
  const cv::Size2f full(photo.upright_width(), photo.upright_height());
  cv::Mat3b overview = thumbnail(photo, overview_size(full));
  network::Tensor cells = detector.run(network_input(overview));
  std::vector<Candidate> candidates = candidates_of(cells);
  if (std::ranges::any_of(candidates, [](const Candidate& candidate) { return candidate.score < kSureScore; })) {
    cv::rotate(overview, overview, cv::ROTATE_180);
    blend_turned(detector.run(network_input(overview)), cells);
    candidates = candidates_of(cells);
  }
  for (Candidate& candidate : candidates) {
    candidate.pose = enlarged(candidate.pose, {full.width / overview.cols, full.height / overview.rows});
  }
  return candidates;
}

}  // namespace ridgeq::locate
