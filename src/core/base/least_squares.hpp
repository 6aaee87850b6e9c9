#pragma once

#include <array>

namespace ridgeq {

/// A weighted linear fit of a few terms, by its normal equations.
template <int kTerms>
class LeastSquares {
 public:
  using Terms = std::array<float, kTerms>;

  /// Each coefficient is drawn towards 0 with this weight, which must be positive.
  explicit LeastSquares(const Terms& priors) {
    for (int i = 0; i < kTerms; ++i) rows_[i][i] = priors[i];
  }

  void add(const Terms& terms, float value, float weight) {
    for (int row = 0; row < kTerms; ++row) {
      for (int column = 0; column < kTerms; ++column) rows_[row][column] += weight * terms[row] * terms[column];
      rows_[row][kTerms] += weight * terms[row] * value;
    }
  }

  /// By Gauss and Jordan. The matrix is positive definite, so no pivot need be sought.
  [[nodiscard]] Terms solve() const {
    auto rows = rows_;
    for (int pivot = 0; pivot < kTerms; ++pivot) {
      for (int row = 0; row < kTerms; ++row) {
        const float share = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
        for (int column = 0; column <= kTerms; ++column) rows[row][column] -= share * rows[pivot][column];
      }
    }
    Terms solution;
    for (int i = 0; i < kTerms; ++i) solution[i] = rows[i][kTerms] / rows[i][i];
    return solution;
  }

 private:
  std::array<std::array<float, kTerms + 1>, kTerms> rows_{};
};

}  // namespace ridgeq
