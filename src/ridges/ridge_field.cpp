#include "ridges/ridge_field.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "image/opencv.hpp"
#include "minutiae/stages.hpp"
#include "ridges/gabor.hpp"
#include "ridges/texture.hpp"

namespace ridgeq::ridges {
namespace {

using minutiae::kCell;

constexpr float kUsualWave = 2 * kPi * kCellSide / 9;
constexpr float kSlowestWave = 2 * kPi * kCellSide / 16;
constexpr float kBlankContrast = 0.05F;
constexpr int kRetunings = 2;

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

RidgeField ridge_field(GreyView print, GreyView mask) { return ridge_field(texture_of(print, mask)); }

RidgeField ridge_field(const Texture& texture) {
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

}  // namespace ridgeq::ridges
