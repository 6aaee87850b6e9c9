#include "core/contactless/locate/detect.hpp"

#include <algorithm>
#include <cmath>

#include "core/image/sampling.hpp"

namespace ridgeq::locate {
namespace {

// The detector's output, as training/locator.py teaches it.
enum DetectorChannel { kScore, kToTipX, kToTipY, kDirectionX, kDirectionY, kLogWidth };
constexpr float kCell = 4;
constexpr float kUnitWidth = 24;

constexpr float kLeastVote = -1.2F;
constexpr float kLeastScore = -0.7F;
/// A candidate below this is worth a second opinion.
constexpr float kSureScore = 1;
constexpr std::size_t kMostCandidates = 12;

Vector pad_of(const FingertipPose& pose) { return pose.tip - 0.8F * pose.width * pose.direction; }

/// Each cell's own idea of the fingertip that it lies in, the surest first.
std::vector<FingertipCandidate> votes_of(const nn::Tensor& cells) {
  std::vector<FingertipCandidate> votes;
  for (int y = 0; y < cells.size().height; ++y) {
    for (int x = 0; x < cells.size().width; ++x) {
      const float* cell = cells.at(x, y);
      if (cell[kScore] < kLeastVote) continue;
      const float width = kUnitWidth * portable::exp(std::clamp(cell[kLogWidth], -2.F, 2.5F));
      const Vector centre = Affine::rescaling(kCell, kCell)(position(x, y));
      const Vector tip = centre + width * Vector{cell[kToTipX], cell[kToTipY]};
      votes.push_back({{tip, unit({cell[kDirectionX], cell[kDirectionY]}), width}, cell[kScore]});
    }
  }
  std::ranges::stable_sort(votes, std::greater(), &FingertipCandidate::score);
  return votes;
}

/// Removes the first vote with all that are of its finger, and returns the mean of those that agree with it.
FingertipCandidate take_consensus(std::vector<FingertipCandidate>& votes) {
  const FingertipCandidate leader = votes.front();
  FingertipPose sum;
  float total = 0;
  std::erase_if(votes, [&](const FingertipCandidate& vote) {
    if (!same_finger(leader.pose, vote.pose)) return false;
    if (dot(vote.pose.direction, leader.pose.direction) < 0) return true;
    const float weight = vote.score - kLeastVote;
    sum = {sum.tip + weight * vote.pose.tip, sum.direction + weight * vote.pose.direction,
           sum.width + vote.pose.width * weight};
    total += weight;
    return true;
  });
  return {{sum.tip / total, unit(sum.direction), sum.width / total}, leader.score};
}

std::vector<FingertipCandidate> candidates_of(const nn::Tensor& cells) {
  std::vector<FingertipCandidate> votes = votes_of(cells);
  std::vector<FingertipCandidate> candidates;
  while (!votes.empty() && votes.front().score >= kLeastScore && candidates.size() < kMostCandidates) {
    candidates.push_back(take_consensus(votes));
  }
  return candidates;
}

/// Averages into `cells` what the detector made of the same picture upside down. The surer view has more say in a pose.
void blend_turned(const nn::Tensor& turned, nn::Tensor& cells) {
  const Size size = cells.size();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      float* cell = cells.at(x, y);
      const float* other = turned.at(size.width - 1 - x, size.height - 1 - y);
      const float share = std::clamp(0.5F + (other[kScore] - cell[kScore]) / 3, 0.F, 1.F);
      for (const int channel : {kToTipX, kToTipY, kDirectionX, kDirectionY}) {
        cell[channel] = mix(cell[channel], -other[channel], share);
      }
      cell[kLogWidth] = mix(cell[kLogWidth], other[kLogWidth], share);
      cell[kScore] = (cell[kScore] + other[kScore]) / 2;
    }
  }
}

FingertipPose enlarged(const FingertipPose& pose, const Affine& to_photo) {
  const Vector along = to_photo.step(pose.direction);
  return {to_photo(pose.tip), unit(along), pose.width * cross(to_photo.right, to_photo.down) / length(along)};
}

}  // namespace

bool same_finger(const FingertipPose& first, const FingertipPose& second) {
  const FingertipPose& wider = first.width > second.width ? first : second;
  const Vector offset = (pad_of(first) - pad_of(second)) / wider.width;
  return length({dot(offset, wider.direction) / 1.1F, cross(offset, wider.direction) / 0.5F}) < 1;
}

std::vector<FingertipCandidate> detect(const nn::Network& detector, const ImageView& photo) {
  const Size size = overview_size(upright_size(photo));
  RgbPlanes overview = thumbnail(photo, size);
  nn::Tensor cells = detector.run(network_input(overview));
  std::vector<FingertipCandidate> candidates = candidates_of(cells);
  if (std::ranges::any_of(candidates,
                          [](const FingertipCandidate& candidate) { return candidate.score < kSureScore; })) {
    for (GreyPlane* plane : {&overview.red, &overview.green, &overview.blue})
      std::reverse(plane->row(0), plane->row(size.height - 1) + size.width);
    blend_turned(detector.run(network_input(overview)), cells);
    candidates = candidates_of(cells);
  }
  for (FingertipCandidate& candidate : candidates) {
    candidate.pose = enlarged(candidate.pose, Affine::between(size, upright_size(photo)));
  }
  return candidates;
}

}  // namespace ridgeq::locate
