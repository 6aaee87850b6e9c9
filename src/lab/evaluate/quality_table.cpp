#include "lab/evaluate/quality_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "io/sample_name.hpp"
#include "io/table.hpp"
#include "io/text.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::evaluate {
namespace {

const io::ColumnNames kScore = {"score", "QualityScore", "quality", "nfiq2", "nfiq1"};
// Columns of numbers in ridgeq's and NFIQ 2's output that are not measures.
const io::ColumnNames kBookkeeping = {"finger", "position", "FingerCode", "Quantized", "Resampled"};
constexpr std::size_t kMaxModels = 100;

bool same_name(std::string_view one, std::string_view other) { return lower_case(one) == lower_case(other); }

bool is_among(std::string_view name, const auto& names) {
  return std::ranges::any_of(names, [&](std::string_view other) { return same_name(name, other); });
}

std::size_t score_column(const io::TableReader& reader, const Options& options) {
  if (const auto usual = reader.find(kScore)) return *usual;
  if (const auto asked = reader.find({options.columns.begin(), options.columns.end()})) return *asked;
  if (reader.header().size() == 2) return 1 - reader.column(io::kFileColumn);
  return reader.column(kScore);
}

/// The columns to read, as indices into the header: the score first.
std::vector<std::size_t> wanted_columns(const io::TableReader& reader, const Options& options) {
  std::vector<std::size_t> wanted = {score_column(reader, options)};
  for (std::size_t index = 0; index < reader.header().size(); ++index) {
    const std::string& name = reader.header()[index];
    const bool for_correlation =
        options.correlate && !name.empty() && !is_among(name, kBookkeeping) && index != reader.column(io::kFileColumn);
    if (index != wanted[0] && (for_correlation || is_among(name, options.columns))) wanted.push_back(index);
  }
  return wanted;
}

/// ISO's records have 254 for a quality that was not computed, and 255 for one that failed. They can be told from real
/// values only on a scale of 0 to 100.
void drop_codes_for_no_quality(std::vector<double>& values) {
  const auto is_code = [](double value) { return value == 254 || value == 255; };
  const auto is_off_scale = [&](double value) { return value < 0 || (value > 100 && !is_code(value)); };
  if (std::ranges::none_of(values, is_off_scale)) std::ranges::replace_if(values, is_code, NAN);
}

void read_file_into(std::vector<QualityTable>& tables, const std::string& path, const Options& options) {
  io::TableReader reader(path, {io::kFileColumn});
  const std::size_t file = reader.column(io::kFileColumn);
  const auto finger = reader.find({"finger"}), model = reader.find({"model"});
  const std::vector<std::size_t> wanted = wanted_columns(reader, options);
  QualityTable blank;
  blank.path = path;
  for (const std::size_t index : wanted) {
    const std::string& name = reader.header()[index];
    blank.columns.push_back({name, {}, index == wanted[0] || is_among(name, options.columns)});
  }

  std::vector<QualityTable> models;
  while (reader.next()) {
    if (reader.text(file).empty()) reader.fail("the file's name is empty; complete the row or remove it");
    const std::string_view name = model ? reader.text(*model) : "";
    auto table = std::ranges::find(models, name, &QualityTable::model);
    if (name.empty() && !models.empty()) table = models.end() - 1;  // An unread file's row may name no model.
    if (models.size() == 1 && models[0].model.empty()) table = models.begin();
    if (table == models.end()) table = models.insert(table, blank);
    if (models.size() > kMaxModels)
      reader.fail(fmt::format("more than {} models are named; split the table", kMaxModels));
    if (!name.empty()) table->model = name;
    table->files.emplace_back(reader.text(file));
    const double number = finger && reader.is_number(*finger) ? reader.number(*finger).value_or(0) : 0;
    table->fingers.push_back(static_cast<int>(std::clamp(number, 0.0, 1e9)));
    for (std::size_t slot = 0; QualityColumn & column : table->columns) {
      const std::size_t index = wanted[slot++];
      column.values.push_back(column.judged || reader.is_number(index) ? reader.number(index).value_or(NAN) : NAN);
    }
  }
  if (models.empty())
    throw Error(fmt::format("{} has no rows below its header; `ridgeq score --format csv` writes such a table",
                            printable(path)));
  for (QualityTable& table : models) {
    for (QualityColumn& column : table.columns) {
      if (column.judged) drop_codes_for_no_quality(column.values);
    }
    const auto is_blank = [](const QualityColumn& column) {
      return std::ranges::all_of(column.values, [](double value) { return std::isnan(value); });
    };
    if (is_blank(table.columns[0])) {
      throw Error(fmt::format("{} has no value in its column \"{}\"; give a table with scores", printable(path),
                              printable(table.columns[0].name)));
    }
    std::erase_if(table.columns, is_blank);
    table.shares_its_file = models.size() > 1;
    tables.push_back(std::move(table));
  }
}

void require_known(const std::vector<std::string>& names, const std::set<std::string>& known, std::string_view what) {
  for (const std::string& name : names) {
    if (!is_among(name, known))
      throw Error(fmt::format("the quality files have no {} \"{}\"; check its spelling against their headers", what,
                              printable(name)));
  }
}

}  // namespace

std::string QualityTable::source(const QualityColumn& column) const {
  return path + (shares_its_file ? ':' + model : "") + (&column == columns.data() ? "" : ':' + column.name);
}

std::string QualityTable::name(const QualityColumn& column) const {
  if (&column != columns.data()) return column.name;
  return model.empty() ? std::string(io::without_extension(io::file_name_of(path))) : model;
}

std::vector<QualityTable> read_quality_tables(const Options& options) {
  std::vector<QualityTable> tables;
  for (const std::string& path : options.quality) read_file_into(tables, path, options);

  std::set<std::string> column_names, score_names;
  for (QualityTable& table : tables) {
    for (QualityColumn& column : table.columns) {
      std::vector<std::string> names = {column.name, table.name(column), table.source(column)};
      if (&column == table.columns.data())
        names.insert(names.end(), {table.path, std::string(io::file_name_of(table.path))});
      const auto is_lower = [&](const std::string& name) { return is_among(name, options.lower_is_better); };
      if (same_name(column.name, "nfiq1") || std::ranges::any_of(names, is_lower)) column.sign = -1;
      column_names.insert({column.name, table.name(column)});
      score_names.insert(names.begin(), names.end());
    }
  }
  require_known(options.columns, column_names, "column of numbers");
  require_known(options.correlate.value_or(std::vector<std::string>()), column_names, "column of numbers");
  require_known(options.lower_is_better, score_names, "file, model or judged column");
  return tables;
}

}  // namespace ridgeq::evaluate
