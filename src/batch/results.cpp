#include "ridgeq/results.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "batch/print_files.hpp"
#include "io/base64.hpp"
#include "io/text.hpp"
#include "ridgeq/assess.hpp"
#include "ridgeq/model.hpp"

namespace ridgeq {
namespace {

using Json = nlohmann::ordered_json;

template <typename T>
std::string or_empty(const std::optional<T>& value) {
  return value ? fmt::to_string(*value) : "";
}

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

std::optional<std::string_view> unless_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

template <typename Choice>
std::optional<std::string_view> code_of(std::optional<Choice> choice) {
  return choice ? std::optional(code(*choice)) : std::nullopt;
}

std::vector<std::string_view> worded(const Assessment& assessment, std::string_view (*word)(Feedback)) {
  std::vector<std::string_view> words;
  for (const Feedback feedback : assessment.feedback) words.push_back(word(feedback));
  return words;
}

std::optional<double> measure(const Assessment& assessment, std::size_t index) {
  if (index >= assessment.measures.size() || std::isnan(assessment.measures[index])) return std::nullopt;
  return assessment.measures[index];
}

}  // namespace

std::string describe_failure(std::string_view file, const Assessment& assessment) {
  const std::string position = assessment.position ? fmt::format(", position {}", *assessment.position) : "";
  if (assessment.status == Status::ok && !assessment.feedback.empty()) {
    const Feedback fault = assessment.feedback.front();
    return printable(
        fmt::format("{}, finger {}: {} ({})", file, or_empty(assessment.finger), code(fault), advice(fault)));
  }
  return printable(fmt::format("{}{}: {} ({})", file, position, code(assessment.status), assessment.message));
}

ResultWriter::ResultWriter(ResultFormat format, const Model& model, bool measures, bool prints)
    : format_(format),
      prints_(prints),
      model_(model),
      measures_(measures ? measure_names(model) : std::vector<std::string>()) {}

std::string ResultWriter::header() const {
  if (format_ != ResultFormat::csv) return "";
  std::string line = "file,finger,position,input,model,score,status,feedback,ppi,ppi_source,message";
  for (const std::string& name : measures_) line += ',' + name;
  return line + ",verdict,model_version\n";
}

std::string ResultWriter::model_version(const Assessment& assessment) const {
  return model_.for_input(assessment.input.value_or(Input::photo)).version();
}

std::string ResultWriter::row(std::string_view file, const Assessment& assessment) const {
  if (format_ == ResultFormat::csv) return csv_row(file, assessment) + '\n';
  return (format_ == ResultFormat::json ? json_row(file, assessment) : text_row(file, assessment)) + '\n';
}

std::string ResultWriter::text_row(std::string_view file, const Assessment& assessment) const {
  if (!assessment.score) return describe_failure(file, assessment);
  std::string line =
      fmt::format("{}: score {} (finger {}", printable(file), *assessment.score, or_empty(assessment.finger));
  if (assessment.position) line += fmt::format(", position {}", *assessment.position);
  line += assessment.input == Input::photo
              ? ", photo)"
              : fmt::format(", print, {} ppi: {})", or_empty(assessment.ppi), assessment.ppi_source);
  if (assessment.verdict) line += fmt::format(": {}", code(*assessment.verdict));
  for (const Feedback feedback : assessment.feedback)
    line += fmt::format("\n  {}: {}", code(feedback), advice(feedback));
  if (!assessment.message.empty() && (assessment.feedback.empty() || !assessment.verdict))
    line += "\n  " + assessment.message;
  for (std::size_t i = 0; i < measures_.size(); ++i) {
    if (const auto value = measure(assessment, i)) line += fmt::format("\n    {} {:.6g}", measures_[i], *value);
  }
  return line;
}

std::string ResultWriter::csv_row(std::string_view file, const Assessment& assessment) const {
  std::string line =
      fmt::format("{},{},{},{},{},{},{},{},{},{},{}", io::csv_field(file), or_empty(assessment.finger),
                  or_empty(assessment.position), or_empty(code_of(assessment.input)), io::csv_field(model_.name()),
                  or_empty(assessment.score), code(assessment.status), fmt::join(worded(assessment, code), ";"),
                  or_empty(assessment.ppi), assessment.ppi_source, io::csv_field(assessment.message));
  for (std::size_t i = 0; i < measures_.size(); ++i) line += ',' + or_empty(measure(assessment, i));
  return fmt::format("{},{},{}", line, or_empty(code_of(assessment.verdict)), io::csv_field(model_version(assessment)));
}

std::string ResultWriter::json_row(std::string_view file, const Assessment& assessment) const {
  Json row;
  row["file"] = file;
  row["finger"] = or_null(assessment.finger);
  row["position"] = or_null(assessment.position);
  row["input"] = or_null(code_of(assessment.input));
  row["model"] = model_.name();
  row["score"] = or_null(assessment.score);
  row["status"] = code(assessment.status);
  row["feedback"] = worded(assessment, code);
  row["advice"] = worded(assessment, advice);
  row["ppi"] = or_null(assessment.ppi);
  row["ppi_source"] = or_null(unless_empty(assessment.ppi_source));
  row["message"] = or_null(unless_empty(assessment.message));
  Json& outline = row["outline"] = Json::array();
  for (const Point& point : assessment.outline) outline.push_back({std::lround(point.x), std::lround(point.y)});
  if (prints_)
    row["print"] = assessment.print ? Json(io::base64(batch::print_file(assessment, batch::kPrepare))) : Json();
  for (std::size_t i = 0; i < measures_.size(); ++i) row[measures_[i]] = or_null(measure(assessment, i));
  row["verdict"] = or_null(code_of(assessment.verdict));
  row["model_version"] = model_version(assessment);
  return row.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace ridgeq
