#pragma once

#include <string>
#include <string_view>

#include "ridgeq/nfiq2.hpp"

namespace ridgeq::nfiq2 {

/// What became of one image, or of a file that gave none.
struct Row {
  std::string name;
  int position = 0;
  bool quantized = false;
  bool resampled = false;
  bool record_disagrees = false;
  Result result{};  ///< Its error is the whole message.
};

/// A whole number as such; any other rounded to six decimals, of which five are kept.
std::string format_number(double value);

/// NIST's CSV. Each line has its line feed.
class RowFormat {
 public:
  RowFormat(const Options& options, bool has_total_time)
      : options_(options), times_(has_total_time ? kTimes : kTimes - 1) {}

  [[nodiscard]] std::string header() const;
  [[nodiscard]] std::string csv(const Row& row) const;

  /// Only the score, or the error.
  static std::string bare(const Row& row);

 private:
  const Options& options_;
  std::size_t times_;
};

/// A line for -d.
std::string debug_line(std::string_view text);

}  // namespace ridgeq::nfiq2
