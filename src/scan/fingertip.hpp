#pragma once

#include "scan/patches.hpp"
#include "scan/scan.hpp"

namespace ridgeq::scan {

/// The direction in which the skin's cells lie, weighted by how plainly they show it, as a vector at twice the angle
/// from the vertical. Zero for a patch that is round or square, or lies on its side as a piece of a joint does.
cv::Point2f lean_of(const std::vector<cv::Point2f>& cells);

/// The unit vector from a finger's tip to its root.
cv::Point2f axis_of(cv::Point2f lean);

/// At a right angle to `axis`, from the finger's left to its right.
inline cv::Point2f across(cv::Point2f axis) { return {axis.y, -axis.x}; }

/// The cells of a finger down to its first crease.
std::vector<cv::Point2f> tip_of(const std::vector<cv::Point2f>& finger, cv::Point2f axis, const cv::Mat1b& energy);

/// The tip as an upright print, with paper in place of all that is around it.
Finger cut_out(const cv::Mat1b& scan, const std::vector<cv::Point2f>& tip, cv::Point2f axis, int paper);

}  // namespace ridgeq::scan
