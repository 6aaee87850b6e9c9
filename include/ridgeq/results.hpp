#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "ridgeq/assessment.hpp"
#include "ridgeq/export.h"
#include "ridgeq/model.hpp"

namespace ridgeq {

enum class ResultFormat : std::uint8_t { text, csv, json };

constexpr auto names_of(ResultFormat) { return std::array{"text", "csv", "json"}; }

/// Writes assessments as `ridgeq score` does. JSON is one object a line.
class RIDGEQ_API ResultWriter {
 public:
  /// With `prints`, JSON has each finger's print as PNG in base64.
  ResultWriter(ResultFormat format, const Model& model, bool measures, bool prints = false);

  /// CSV's first line; empty for the other formats.
  [[nodiscard]] std::string header() const;

  /// Ends in a line feed.
  [[nodiscard]] std::string row(std::string_view file, const Assessment& assessment) const;

 private:
  [[nodiscard]] std::string model_version(const Assessment& assessment) const;
  [[nodiscard]] std::string text_row(std::string_view file, const Assessment& assessment) const;
  [[nodiscard]] std::string csv_row(std::string_view file, const Assessment& assessment) const;
  [[nodiscard]] std::string json_row(std::string_view file, const Assessment& assessment) const;

  ResultFormat format_;
  bool prints_;
  Model model_;
  std::vector<std::string> measures_;
};

/// One line for a person on why a file, or an image in it, has no finger. Control characters are escaped.
RIDGEQ_API std::string describe_failure(std::string_view file, const Assessment& assessment);

}  // namespace ridgeq
