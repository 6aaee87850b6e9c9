#pragma once

#include <cstdint>
#include <functional>
#include <opencv2/core/mat.hpp>
#include <vector>

namespace ridgeq::synth {

/// A minutia or a singular point of the ridge flow.
struct Landmark {
  enum class Feature : std::uint8_t { ending, bifurcation, core, delta };

  cv::Point2f at;
  cv::Point2f direction;  ///< A unit vector: along a ridge from its ending, or into a fork. Zero for cores and deltas.
  Feature type = Feature::ending;

  [[nodiscard]] bool is_minutia() const { return type <= Feature::bifurcation; }
};

/// Where on the master the skin lies that a capture's pixel shows.
using SkinMap = std::function<cv::Point2f(cv::Point2f)>;

/// How `to_skin` changes with x (first column) and with y.
cv::Matx22f jacobian(const SkinMap& to_skin, cv::Point2f at);

/// The master's landmarks that a capture shows within `mask`, in its pixels. `start` is a pixel in mid-finger.
std::vector<Landmark> project(const std::vector<Landmark>& landmarks, const SkinMap& to_skin, cv::Point2f start,
                              const cv::Mat1b& mask);

}  // namespace ridgeq::synth
