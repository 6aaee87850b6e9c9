#include "lab/match/ridge_field.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "image/opencv.hpp"
#include "lab/match/gabor.hpp"
#include "minutiae/stages.hpp"

namespace ridgeq::match {
namespace {

using minutiae::kCell;

constexpr float kUsualWave = 2 * kPi * kCellSide / 9;
constexpr float kSlowestWave = 2 * kPi * kCellSide / 16;
constexpr float kBlankContrast = 0.05F;
constexpr int kRetunings = 2;

template <typename T>
cv::Mat_<T> blurred(const cv::Mat_<T>& image, double sigma) {
  cv::Mat_<T> result;
  const int side = 2 * cvRound(2.5 * sigma) + 1;
  cv::GaussianBlur(image, result, {side, side}, sigma, sigma, cv::BORDER_REPLICATE);
  return result;
}

/// The print at 333 ppi, without its shading, and with much the same contrast everywhere.
struct Texture {
  cv::Mat1f pixels;
  cv::Mat1f contrast;  ///< What each cell had, as a share of the print's typical contrast.
};

void clear_outside(GreyView mask, cv::Mat1f& cells) {
  for (int j = 0; j < cells.rows; ++j) {
    for (int i = 0; i < cells.cols; ++i) {
      const int x = rounded(static_cast<float>(i) * kCellSide + kCellCentre);
      const int y = rounded(static_cast<float>(j) * kCellSide + kCellCentre);
      if (x >= mask.width || y >= mask.height || mask(x, y) == 0) cells(j, i) = 0;
    }
  }
}

/// Flat areas are padding, and stay out of the local mean. Else the step at a sensor's edge would pass for
/// a ridge, and give every finger the same row of minutiae.
cv::Mat1f without_shading(const cv::Mat1b& grey) {
  constexpr double kShadingScale = 2.6;
  cv::Mat1b range, padding;
  cv::morphologyEx(grey, range, cv::MORPH_GRADIENT, cv::Mat1b::ones(7, 7));
  cv::dilate(range <= 2, padding, cv::Mat1b::ones(9, 9));
  cv::Mat1f shown, pixels;
  padding.convertTo(shown, CV_32F, -1.0 / 255, 1);
  cv::multiply(grey, shown, pixels, 1, CV_32F);
  const cv::Mat1f share = cv::max(blurred(shown, kShadingScale), 1e-3);
  return cv::Mat1f(pixels - shown.mul(blurred(pixels, kShadingScale) / share));
}

Texture texture_of(GreyView print, GreyView mask) {
  Texture texture;
  texture.pixels = without_shading(as_mat(minutiae::reduced_image(print).view()));
  cv::Mat1f half, variance;
  // OpenCV halves much faster than it quarters.
  cv::resize(texture.pixels.mul(texture.pixels), half, texture.pixels.size() / 2, 0, 0, cv::INTER_AREA);
  cv::resize(half, variance, texture.pixels.size() / kCell, 0, 0, cv::INTER_AREA);
  variance = blurred(variance, 1);
  cv::Mat1f deviation;
  cv::sqrt(variance, deviation);
  if (mask.data != nullptr) clear_outside(mask, variance);
  // Weighted by itself, so that blank surroundings of any size leave it alone.
  const double typical = std::max(std::sqrt(variance.dot(variance) / (cv::sum(variance)[0] + 1)), 1.0);
  cv::sqrt(variance / (typical * typical), texture.contrast);
  cv::Mat1f gain;
  cv::resize(cv::Mat1f(1 / (deviation + 0.15 * typical)), gain, texture.pixels.size());
  cv::multiply(texture.pixels, gain, texture.pixels);
  return texture;
}

Vector vector_at(const cv::Mat2f& field, int x, int y) { return {field(y, x)[0], field(y, x)[1]}; }

/// Vectors at twice the angle of the ridge normal, none longer than 1, after NFIQ 2's spectral enhancement.
cv::Mat2f doubled_normals(const Texture& texture) {
  constexpr float kFaintEnergy = 3e7F;
  minutiae::Raster bytes(texture.pixels.cols, texture.pixels.rows, 0);
  texture.pixels.convertTo(as_mat(bytes.view()), CV_8U, 60, 128);
  const minutiae::CellVectors energy = minutiae::ridge_energy(minutiae::enhanced_image(bytes));
  cv::Mat2f normals(texture.contrast.size());
  for (int y = 0; y < normals.rows; ++y) {
    for (int x = 0; x < normals.cols; ++x) {
      const Vector cell{static_cast<float>(energy.u(x, y)), static_cast<float>(energy.v(x, y))};
      const Vector normal = ramp(texture.contrast(y, x), kBlankContrast, 0.4F) / (length(cell) + kFaintEnergy) * cell;
      normals(y, x) = {normal.x, normal.y};
    }
  }
  return normals;
}

/// Waves of the usual length, whose direction is smoothed the more, the less the neighbours agree.
RidgeField first_guess(const Texture& texture) {
  const cv::Mat2f normals = doubled_normals(texture);
  const cv::Mat2f fine = blurred(normals, 1.8);
  const cv::Mat2f coarse = blurred(normals, 3.5);
  RidgeField field(normals.cols, normals.rows, RidgeCell{});
  for (int y = 0; y < field.height(); ++y) {
    for (int x = 0; x < field.width(); ++x) {
      if (texture.contrast(y, x) <= kBlankContrast) continue;
      const float agreement = ramp(length(vector_at(fine, x, y)), 0.1F, 0.7F);
      const Vector doubled = agreement * vector_at(fine, x, y) + (1 - agreement) * vector_at(coarse, x, y);
      field(x, y).wave = kUsualWave * phasor(angle_of(doubled) / 2);
    }
  }
  return field;
}

void filter(const cv::Mat1f& bordered, RidgeField& field) {
  const std::size_t stride = bordered.step1();
  for (int y = 0; y < field.height(); ++y) {
    for (int x = 0; x < field.width(); ++x) {
      if (!is_blank(field(x, y)))
        field(x, y).response = gabor(&bordered(kCell * y, kCell * x), stride, field(x, y).wave);
    }
  }
}

/// Sets each wave's length to that at which the phase really runs, which a filter that is off tune still shows.
void retune(RidgeField& field) {
  cv::Mat2f sums(field.height(), field.width(), cv::Vec2f());
  for (int y = 0; y + 1 < field.height(); ++y) {
    for (int x = 0; x + 1 < field.width(); ++x) {
      const RidgeCell& cell = field(x, y);
      if (is_blank(cell)) continue;
      const RidgeCell right = aligned(field(x + 1, y), cell.wave);
      const RidgeCell below = aligned(field(x, y + 1), cell.wave);
      const Vector surplus{phase_surplus(cell, right, {1, 0}), phase_surplus(cell, below, {0, 1})};
      const float weight = squared(cell.response) * std::sqrt(squared(right.response) * squared(below.response));
      sums(y, x) = {weight * dot(cell.wave + surplus, cell.wave) / length(cell.wave), weight};
    }
  }
  const cv::Scalar mean = cv::mean(sums);
  sums = blurred(sums, 2);
  // A little of the print's mean decides where no ridges are near.
  const Vector prior{0.1F * static_cast<float>(mean[0]), 0.1F * static_cast<float>(mean[1]) + 1e-20F};
  for (int y = 0; y < field.height(); ++y) {
    for (int x = 0; x < field.width(); ++x) {
      const Vector sum = vector_at(sums, x, y) + prior;
      if (!is_blank(field(x, y)))
        field(x, y).wave = std::clamp(sum.x / sum.y, kSlowestWave, kFastestWave) * unit(field(x, y).wave);
    }
  }
}

/// Trusts the cells where one wave explains much of the texture, unless it is as faint as a latent print.
void set_trust(const cv::Mat1f& contrast, RidgeField& field) {
  cv::Mat1f amplitude(contrast.size());
  for (int y = 0; y < field.height(); ++y) {
    for (int x = 0; x < field.width(); ++x) amplitude(y, x) = length(field(x, y).response);
  }
  amplitude = blurred(amplitude, 1.8);
  for (int y = 0; y < field.height(); ++y) {
    for (int x = 0; x < field.width(); ++x)
      field(x, y).trust = ramp(amplitude(y, x), 0.15F, 0.42F) * ramp(contrast(y, x), 0.12F, 0.35F);
  }
}

}  // namespace

RidgeField ridge_field(GreyView print, GreyView mask) {
  keep_opencv_on_this_thread();
  const Texture texture = texture_of(print, mask);
  RidgeField field = first_guess(texture);
  constexpr int kBorder = (kGaborWindow - kCell) / 2;
  cv::Mat1f bordered;
  cv::copyMakeBorder(texture.pixels, bordered, kBorder, kBorder, kBorder, kBorder, cv::BORDER_CONSTANT);
  filter(bordered, field);
  for (int round = 0; round < kRetunings; ++round) {
    retune(field);
    filter(bordered, field);
  }
  set_trust(texture.contrast, field);
  return field;
}

}  // namespace ridgeq::match
