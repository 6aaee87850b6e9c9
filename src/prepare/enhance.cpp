#include "prepare/enhance.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace ridgeq::prepare {
namespace {

// Deviations of Gaussians, in the print's pixels.
constexpr float kGrainSigma = 1.2F;
constexpr float kShadingSigma = 2.5F;
constexpr float kContrastSigma = 5;
constexpr float kFlowSigma = 7;
constexpr float kWideFlowSigma = 16;
constexpr float kFirstPassSigma = 3;
constexpr float kSecondPassSigma = 4;
constexpr float kClaritySigma = 12;

constexpr float kGlintLimit = 1.3F;  // In local deviations.
constexpr float kClipLimit = 2.5F;
constexpr float kGreyLevelsPerDeviation = 60;

// From where ridges begin to count to where they count in full. Noise has a coherence of about 0.15.
constexpr float kLeastCoherence = 0.22F;
constexpr float kFullCoherence = 0.4F;
constexpr float kLeastAmplitude = 0.3F;  // In grey levels.
constexpr float kFullAmplitude = 0.55F;
constexpr int kHoleCells = 11;

// Each cell as 0 up to `zero`, 1 from `one` on, and in proportion between.
cv::Mat1f ramp_cells(const cv::Mat1f& values, float zero, float one) {
  return cv::min(cv::max((values - zero) / (one - zero), 0), 1);
}

// What is left without shading, blotches and the finest grain.
cv::Mat1f ridge_band(const cv::Mat1f& skin) {
  cv::Mat1f band;
  cv::GaussianBlur(skin, band, {5, 5}, kGrainSigma);
  return band -= cells_to_pixels(blur_cells(cell_means(band), kShadingSigma));
}

cv::Mat1f local_amplitude(const cv::Mat1f& band, const cv::Mat1f& pad) {
  cv::Mat1f amplitude;
  cv::sqrt(blur_cells(cell_means(band.mul(band)).mul(pad), kContrastSigma) / (blur_cells(pad, kContrastSigma) + 1e-3),
           amplitude);
  return amplitude;
}

// Cores and creases break up the flow over a few ridges, so holes of that size stay part of the print.
cv::Mat1f ridge_clarity(const RidgeFlow& flow, const cv::Mat1f& amplitude) {
  const cv::Mat1f coherence =
      blur_cells(flow.directed_energy(), kClaritySigma) / (blur_cells(flow.energy, kClaritySigma) + 1e-6);
  cv::Mat1f clarity = ramp_cells(coherence, kLeastCoherence, kFullCoherence)
                          .mul(ramp_cells(blur_cells(amplitude, kClaritySigma), kLeastAmplitude, kFullAmplitude));
  cv::morphologyEx(clarity, clarity, cv::MORPH_CLOSE, cv::Mat1b::ones(kHoleCells, kHoleCells));
  return blur_cells(clarity, kFlowCell);
}

// The wide view carries the direction across creases and weak patches; the narrow one follows tight curves.
cv::Mat1f steady_normals(const RidgeFlow& flow) {
  return RidgeFlow{flow.cosine + blur_cells(flow.cosine, kWideFlowSigma),
                   flow.sine + blur_cells(flow.sine, kWideFlowSigma), flow.energy}
      .normals();
}

void equalise(cv::Mat1b& print) {
  for (const int tile : {96, 48}) {
    cv::createCLAHE(kClipLimit, {std::max(1, print.cols / tile), std::max(1, print.rows / tile)})->apply(print, print);
  }
}

}  // namespace

Enhanced enhance(const cv::Mat1f& skin, const cv::Mat1b& pad) {
  cv::Mat1f on_pad;
  pad.convertTo(on_pad, CV_32F, 1.0 / 255);
  cv::Mat1f ridges = ridge_band(skin);
  const cv::Mat1f amplitude = local_amplitude(ridges, on_pad);
  cv::multiply(ridges, cells_to_pixels(on_pad / cv::max(amplitude, kFullAmplitude)), ridges);
  cv::min(ridges, kGlintLimit, ridges);
  cv::max(ridges, -kGlintLimit, ridges);

  Enhanced result;
  result.flow = RidgeFlow::of(ridges).smoothed(kFlowSigma);
  result.clarity = ridge_clarity(result.flow, amplitude).mul(ramp_cells(blur_cells(on_pad, kFlowCell), 0.5F, 1));

  // The first pass clears enough grain for a better second look at the flow. Clarity rests on the first look alone,
  // since smoothing makes even noise look ridged.
  ridges = smooth_along_ridges(ridges, steady_normals(result.flow), kFirstPassSigma);
  ridges = smooth_along_ridges(ridges, steady_normals(RidgeFlow::of(ridges).smoothed(kFlowSigma)), kSecondPassSigma);
  cv::Mat1b ink;
  ridges.convertTo(ink, CV_8U, kGreyLevelsPerDeviation, 128);
  equalise(ink);
  cv::Mat1b opacity;
  cells_to_pixels(result.clarity).convertTo(opacity, CV_8U, 255);
  cv::multiply(ink, opacity, ink, 1.0 / 255);
  result.print = ~ink;
  return result;
}

}  // namespace ridgeq::prepare
