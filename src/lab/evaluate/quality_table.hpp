#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ridgeq/lab/evaluate.hpp"

namespace ridgeq::evaluate {

struct QualityColumn {
  std::string name;
  std::vector<double> values;  ///< One a row; NaN for none.
  bool judged = false;         ///< The score, or one of Options::columns.
  double sign = 1;             ///< -1 where lower is better.
};

/// The rows of a quality file that one model scored.
struct QualityTable {
  std::string path;
  std::string model;  ///< Empty where the file names none.
  bool shares_its_file = false;
  std::vector<std::string> files;
  std::vector<int> fingers;            ///< Each row's finger within its file; 0 for none.
  std::vector<QualityColumn> columns;  ///< The score first. Others only where the options ask for them.

  /// As Result::quality.
  [[nodiscard]] std::string source(const QualityColumn& column) const;

  /// As Result::name, unless another table's is the same.
  [[nodiscard]] std::string name(const QualityColumn& column) const;
};

/// One table for each model in each of Options::quality. Throws Error for an option that names nothing in them.
std::vector<QualityTable> read_quality_tables(const Options& options);

}  // namespace ridgeq::evaluate
