#include "nfiq2/tool/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/text.hpp"
#include "nfiq2/measures/iso.hpp"

namespace ridgeq::nfiq2 {
namespace {

constexpr std::string_view kRecordDisagrees =
    "Image Resolution does not match resolution indicated in ANSI/NIST file. Continuing NFIQ2 computation with "
    "ANSI/NIST resolution";

std::string plain_ascii(std::string message) {
  for (char& c : message) c = c == '"' ? '\'' : c >= ' ' && c <= '~' ? c : ' ';
  return message;
}

/// Always in quotes. A name that a spreadsheet would run as a formula gets "./", which leaves it the same path.
std::string name_field(std::string_view name) {
  std::string field = name.size() > 1 && name.find_first_of("=+-@\t\r") == 0 ? "\"./" : "\"";
  for (const char c : name) field.append(c == '"' ? 2 : 1, c);
  return field += '"';
}

}  // namespace

std::string format_number(double value) {
  char text[320];  // The largest number has 309 digits.
  const bool is_whole = value == std::trunc(value);
  const char* end = std::to_chars(text, std::end(text), value + 0.0, std::chars_format::fixed, is_whole ? 0 : 6).ptr;
  return {text, static_cast<std::size_t>(end - text - (is_whole || std::isnan(value) ? 0 : 1))};
}

std::string RowFormat::header() const {
  std::string line = R"("Filename",FingerCode,QualityScore,"OptionalError",Quantized,Resampled)";
  const auto add = [&line](bool wanted, std::size_t count, const auto& name) {
    for (std::size_t i = 0; wanted && i < count; ++i) (line += ',') += name(i);
  };
  add(options_.feedback, kFeedbackValues, feedback_name);
  add(options_.measures, kMeasures, measure_name);
  add(options_.times, times_, [](std::size_t i) {
    return fmt::format("{}Speed", i < measures::iso::kGroups ? measures::iso::group_name(i) : "NFIQ2v2.3.0");
  });
  add(options_.quality_blocks, kMeasures, [](std::size_t i) { return fmt::format("QB_{}", measure_name(i)); });
  return line += '\n';
}

std::string RowFormat::csv(const Row& row) const {
  const Result& result = row.result;
  const std::string outcome = result.score
                                  ? fmt::format("{},{}", *result.score, row.record_disagrees ? kRecordDisagrees : "NA")
                                  : fmt::format("NA,\"{}\"", plain_ascii(result.error));
  std::string line =
      fmt::format("{},{},{},{:d},{:d}", name_field(row.name), row.position, outcome, row.quantized, row.resampled);
  const auto add = [&](bool wanted, std::size_t count, const auto& cell) {
    for (std::size_t i = 0; wanted && i < count; ++i) (line += ',') += result.score ? cell(i) : "NA";
  };
  add(options_.feedback, kFeedbackValues, [&](std::size_t i) { return format_number(result.feedback[i]); });
  add(options_.measures, kMeasures, [&](std::size_t i) { return format_number(result.measures[i]); });
  add(options_.times, times_, [&](std::size_t i) { return fmt::format("{:.5g}", result.milliseconds[i]); });
  add(options_.quality_blocks, kMeasures, [&](std::size_t i) {
    const std::optional<int> value = quality_block_value(i, result.measures[i]);
    return value ? std::to_string(*value) : "NA";
  });
  return line += '\n';
}

std::string RowFormat::bare(const Row& row) {
  return (row.result.score ? std::to_string(*row.result.score) : plain_ascii(row.result.error)) + '\n';
}

std::string debug_line(std::string_view text) { return fmt::format("DEBUG \t| {}\n", printable(text)); }

}  // namespace ridgeq::nfiq2
