#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "lab/synth/causes.hpp"
#include "ridgeq/lab/synth.hpp"

namespace ridgeq::synth {

/// One device. Grey levels run from 0 to 255, and beyond where the device clips.
struct Scanner {
  Sensor sensor = Sensor::optical;
  cv::Size size;
  cv::Vec2f scale{1, 1};  ///< Its true resolution along x and y, over the 500 ppi that it claims.
  float paper = 255;      ///< The grey of the empty sensor.
  float ink = 0;          ///< The grey of full contact.
  float haze = 0;         ///< How far the valleys under a finger go from `paper` to `ink`. May be negative.
  float bias = 0;         ///< The height of skin that just registers: positive gives thin ridges.
  float softness = 0.3F;  ///< The range of heights over which contact sets in.
  float shading = 0;      ///< How much pressure darkens a ridge.
  float speckle = 0;      ///< The raggedness of contact.
  float blur = 0;
  float sharpening = 0;
  float noise = 0;
  float streaks = 0;   ///< Differences between columns, in grey levels.
  float vignette = 0;  ///< The share of light lost in the corners.
  float keystone = 0;  ///< The share of the width that a prism leaves blank in each top corner.
};

/// A random device of the kind given, or else of any: optical half of the time.
Scanner make_scanner(Random random, std::optional<Sensor> sensor = {});

/// The picture that `scanner` gives where skin covers it by `contact` and lies just above it by `near`, both 0 to 1.
cv::Mat1b read_out(Random random, const Scanner& scanner, const cv::Mat1f& contact, const cv::Mat1f& near,
                   const PrintCauses& causes);

/// Sets what lies outside the scanner's window to `value`.
void blank_outside_window(const Scanner& scanner, cv::Mat1b& picture, int value);

}  // namespace ridgeq::synth
