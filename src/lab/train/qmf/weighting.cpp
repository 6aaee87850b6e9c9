#include "lab/train/qmf/weighting.hpp"

#include <numeric>
#include <opencv2/core.hpp>

namespace ridgeq::train {
namespace {

double dot(std::span<const double> a, const double* b) { return std::inner_product(a.begin(), a.end(), b, 0.0); }

}  // namespace

Correlations::Correlations(std::span<const Example> examples) {
  const std::size_t measures = examples[0].values.size();
  const auto count = static_cast<double>(examples.size());
  std::vector<std::vector<double>> columns(measures + 1);
  for (std::size_t index = 0; std::vector<double> & column : columns) {
    for (const Example& example : examples) column.push_back(index < measures ? example.values[index] : example.target);
    const double mean = means_.emplace_back(std::accumulate(column.begin(), column.end(), 0.0) / count);
    for (double& value : column) value -= mean;
    const double deviation = deviations_.emplace_back(std::sqrt(dot(column, column.data()) / count));
    for (double& value : column) value = deviation > 0 ? value / deviation : 0;
    ++index;
  }
  if (!(deviations_.back() > 0))
    throw Error("all captures have the same score, so there is nothing to learn; give captures of mixed quality");
  for (std::size_t row = 0; row < measures; ++row) {
    for (std::size_t other = 0; other < measures; ++other)
      among_.push_back(dot(columns[row], columns[other].data()) / count);
    with_target_.push_back(dot(columns[row], columns.back().data()) / count);
  }
}

double Correlations::variance(std::span<const double> weights) const {
  double sum = 0;
  for (std::size_t row = 0; row < size(); ++row) {
    const double* others = &among_[row * size()];
    sum += weights[row] * (2 * dot(weights.first(row), others) + weights[row] * others[row]);
  }
  return sum;
}

double Correlations::pearson(std::span<const double> weights) const {
  constexpr double kRoundingError = 1e-10;  // Measures that repeat each other can cancel to nothing else.
  const double spread = variance(weights);
  return spread > kRoundingError * dot(weights, weights.data()) ? dot(weights, with_target_.data()) / std::sqrt(spread)
                                                                : 0;
}

std::vector<double> Correlations::least_squares() const {
  cv::Mat1d weights;
  cv::solve(cv::Mat(among_).reshape(1, static_cast<int>(size())), cv::Mat(with_target_), weights, cv::DECOMP_EIG);
  return {weights.begin(), weights.end()};
}

double Correlations::Line::operator()(const Example& example) const {
  return std::inner_product(weights.begin(), weights.end(), example.values.begin(), bias);
}

Correlations::Line Correlations::line_of(std::span<const double> weights) const {
  const double fit = pearson(weights);
  const double slope = fit == 0 ? 0 : fit * deviations_.back() / std::sqrt(variance(weights));
  Line line{means_.back(), {}};
  for (std::size_t index = 0; index < size(); ++index) {
    line.weights.push_back(deviations_[index] > 0 ? slope * weights[index] / deviations_[index] : 0);
    line.bias -= line.weights.back() * means_[index];
  }
  return line;
}

}  // namespace ridgeq::train
