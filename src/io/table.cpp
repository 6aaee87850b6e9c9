#include "io/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "io/number.hpp"
#include "io/text.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::io {
namespace {

constexpr std::size_t kMaxRowsAboveHeader = 100;
constexpr std::size_t kShownBytes = 80;

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

std::string in_quotes(std::string_view text) {
  return fmt::format("\"{}{}\"", printable(text.substr(0, kShownBytes)), text.size() > kShownBytes ? "..." : "");
}

std::string described(const ColumnNames& names) {
  if (names.size() == 1) return std::string(names[0]);
  return fmt::format("{} (or {})", names[0], fmt::join(names.begin() + 1, names.end(), ", "));
}

/// "Quality Score", "quality_score" and "QualityScore" are one name.
std::string comparable(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
  return letters;
}

bool names_a_file(std::string_view path) {
  std::error_code absent;
  return path == "-" || std::filesystem::exists(path, absent);
}

/// Several words or a column's usual name, without an ending such as .png, and not within a folder that is there.
bool looks_like_a_title(std::string_view text) {
  constexpr std::array<std::string_view, 7> kHeadings{"files", "filenames", "paths", "images",
                                                      "name",  "names",     "prints"};
  const std::string ending = lower_case(text.substr(std::min(text.rfind('.'), text.size())));
  if (ending.size() >= 3 && ending.size() <= 5 && ending[1] >= 'a' && ending[1] <= 'z') return false;
  if (text.starts_with('/') || (text.find('/') != text.npos && names_a_file(text.substr(0, text.find('/')))))
    return false;
  return text.find(' ') != text.npos || std::ranges::count(kHeadings, comparable(text)) != 0;
}

bool is_code_fence(std::string_view line) { return line.starts_with("```"); }

}  // namespace

TableReader::TableReader(const std::string& path, const std::vector<ColumnNames>& required) : lines_(path) {
  std::string first;
  while (const auto line = lines_.next()) {
    if (take_as_header(*line, required)) {
      for (const ColumnNames& names : required) cells_needed_ = std::max(cells_needed_, column(names) + 1);
      return;
    }
    if (first.empty()) first = trimmed(*line);
    if (lines_.line_number() > kMaxRowsAboveHeader) break;
  }
  std::vector<std::string> wanted;
  std::ranges::transform(required, std::back_inserter(wanted), described);
  throw Error(fmt::format("{} needs a header row with the columns {}, but {}", lines_.name(), fmt::join(wanted, "; "),
                          first.empty() ? "it is empty" : "it starts with " + in_quotes(first)));
}

bool TableReader::take_as_header(std::string_view line, const std::vector<ColumnNames>& required) {
  for (const char separator : {',', ';', '\t', '|'}) {
    if (separator == ',' && line.find(',') == std::string_view::npos && line.find_first_of(";\t") != line.npos)
      continue;
    separator_ = separator;
    split_quoted(line, false);
    header_.assign(cells_.begin(), cells_.end());
    styles_.assign(header_.size(), {});
    const auto stands = [&](std::string_view name) {
      return std::ranges::any_of(header_,
                                 [&](const std::string& cell) { return comparable(cell) == comparable(name); });
    };
    if (!std::ranges::all_of(header_, &std::string::empty) &&
        std::ranges::all_of(required, [&](const ColumnNames& names) { return std::ranges::any_of(names, stands); })) {
      return true;
    }
  }
  return false;
}

std::optional<std::size_t> TableReader::find(const ColumnNames& names) const {
  for (const std::string_view name : names) {
    const auto same = [wanted = comparable(name)](const std::string& cell) { return comparable(cell) == wanted; };
    const auto found = std::ranges::find_if(header_, same);
    if (found == header_.end()) continue;
    if (std::any_of(found + 1, header_.end(), same)) {
      throw Error(fmt::format("{} has more than one column {}; rename all but one", lines_.name(), in_quotes(name)));
    }
    return found - header_.begin();
  }
  return std::nullopt;
}

std::size_t TableReader::column(const ColumnNames& names) const {
  if (const auto found = find(names)) return *found;
  throw Error(
      fmt::format("{} has no column {}; add one, or rename another", lines_.name(), printable(described(names))));
}

/// False for a row that holds nothing.
bool TableReader::split(std::string_view line) {
  if (line.find('"') != std::string_view::npos) {
    split_quoted(line, true);
  } else {
    cells_.clear();
    for (std::size_t start = 0; start <= line.size();) {
      const std::size_t end = std::min(line.find(separator_, start), line.size());
      cells_.push_back(trimmed(line.substr(start, end - start)));
      start = end + 1;
    }
  }
  return !std::ranges::all_of(cells_, &std::string_view::empty);
}

void TableReader::split_quoted(std::string_view line, bool may_continue) {
  unquoted_.clear();
  ends_.clear();
  const std::size_t first_line = lines_.line_number();
  for (bool more = true; more;) {
    if (const std::size_t start = line.find_first_not_of(' '); start != line.npos && line[start] == '"') {
      line.remove_prefix(start + 1);
      for (bool open = true; open;) {
        const std::size_t quote = line.find('"');
        unquoted_ += line.substr(0, quote);
        if (quote != std::string_view::npos) {
          open = line.substr(quote).starts_with("\"\"");
          line.remove_prefix(quote + (open ? 2 : 1));
          if (open) unquoted_ += '"';
        } else if (!may_continue) {
          line = {};
          open = false;
        } else if (const auto next = lines_.next(); next && unquoted_.size() < LineReader::kMaxLineBytes) {
          line = *next;
          unquoted_ += '\n';
        } else {
          throw Error(fmt::format("{}, line {}: a quote is opened and never closed; close it, or remove it",
                                  lines_.name(), first_line));
        }
      }
    }
    const std::size_t end = line.find(separator_);
    unquoted_ += trimmed(line.substr(0, end));
    ends_.push_back(unquoted_.size());
    more = end != std::string_view::npos;
    if (more) line.remove_prefix(end + 1);
  }
  cells_.clear();
  for (std::size_t start = 0; const std::size_t end : ends_) {
    const std::string_view cell = std::string_view(unquoted_).substr(start, end - start);
    cells_.push_back(may_continue ? cell : trimmed(cell));
    start = end;
  }
}

bool TableReader::next() {
  while (const auto line = lines_.next()) {
    // A header comes again where files were joined.
    if (is_code_fence(*line) || !split(*line) || std::ranges::equal(cells_, header_)) continue;
    while (cells_.size() > header_.size() && cells_.back().empty()) cells_.pop_back();
    if (cells_.size() > header_.size() || cells_.size() < cells_needed_) {
      fail(fmt::format("the row has {} cells and the header {}; {}", cells_.size(), header_.size(),
                       cells_.size() > header_.size() ? "put quotes around a cell that holds the separator"
                                                      : "complete the row or remove it"));
    }
    return true;
  }
  for (const NumberStyle& style : styles_) {
    if (!style.doubt.empty()) throw Error(style.doubt);
  }
  return false;
}

std::string_view TableReader::text(std::size_t column) const {
  if (column >= cells_.size()) return {};
  return cells_[column].starts_with('\'') ? without_formula_guard(cells_[column]) : cells_[column];
}

void TableReader::fail_cell(std::size_t column, std::string_view cause) const {
  fail(fmt::format("{} in the column {} {}", in_quotes(text(column)), in_quotes(header_[column]), cause));
}

void TableReader::note_decimal_mark(std::size_t column, char mark) {
  const char before = std::exchange(styles_[column].decimal_mark, mark);
  if (before != 0 && before != mark) {
    fail_cell(column, "and a number above it mix decimal points and commas; save them without thousands separators");
  }
}

std::optional<double> TableReader::number(std::size_t column) {
  const std::string_view cell = trimmed(text(column));
  const auto written = parse_number(cell);
  if (!written) {
    if (is_missing(cell)) return std::nullopt;
    fail_cell(column, "is not a number; correct it, or leave the cell empty");
  }
  if (written->decimal_mark == 0) return written->value;
  NumberStyle& style = styles_[column];
  // Spreadsheets separate with semicolons exactly where they write decimal commas.
  if (!written->doubtful || separator_ == ';') {
    style.doubt.clear();
  } else if (style.decimal_mark == 0) {
    style.doubt = fmt::format(
        "{}, line {}: the comma in {} may mark decimals or thousands; save the numbers with decimal points and without "
        "thousands separators",
        lines_.name(), lines_.line_number(), in_quotes(cell));
  }
  note_decimal_mark(column, written->decimal_mark);
  return written->value;
}

bool TableReader::is_number(std::size_t column) const {
  const std::string_view cell = trimmed(text(column));
  return parse_number(cell) || is_missing(cell);
}

std::optional<bool> TableReader::flag(std::size_t column) const {
  constexpr std::array<std::string_view, 6> kYes = {"true", "yes", "y", "t", "mated", "genuine"};
  constexpr std::array<std::string_view, 8> kNo = {"false",     "no",       "n",        "f",
                                                   "non-mated", "nonmated", "impostor", "imposter"};
  const std::string_view cell = trimmed(text(column));
  if (cell == "0" || cell == "1") return cell == "1";
  const std::string word = lower_case(cell);
  if (std::ranges::find(kYes, word) != kYes.end()) return true;
  if (std::ranges::find(kNo, word) != kNo.end()) return false;
  if (is_missing(cell)) return std::nullopt;
  const auto written = parse_number(cell);
  if (!written || (written->value != 0 && written->value != 1)) fail_cell(column, "must be 1 or 0");
  return written->value == 1;
}

std::optional<std::string> ListReader::next_line() {
  while (const auto line = table_.lines_.next()) {
    const std::string_view path = trimmed(*line);
    if (path.empty() || is_code_fence(path)) continue;
    // A name may really start or end with a space, as `find` lists it.
    if (path != *line && names_a_file(*line)) return std::string(*line);
    if (may_be_title_ && table_.take_as_header(path, {kFileColumn}) && !names_a_file(path)) {
      table_.take_as_header(*line, {kFileColumn});
      column_ = table_.column(kFileColumn);
      return std::nullopt;
    }
    if (path.size() < 2 || !path.starts_with('"') || !path.ends_with('"'))
      return std::string(without_formula_guard(path));
    table_.separator_ = '\n';
    table_.split_quoted(path, true);
    if (!table_.text(0).empty()) return std::string(table_.text(0));
  }
  return std::nullopt;
}

// Lines above a header are a title. So are words above the first file; anything else may be a path that is missing.
void ListReader::read_opening() {
  while (opening_.size() < kMaxRowsAboveHeader) {
    std::optional<std::string> line = next_line();
    if (!line) break;
    if (names_a_file(opening_.emplace_back(std::move(*line)))) break;
  }
  may_be_title_ = false;
  if (column_) opening_.clear();
  if (opening_.empty() || !names_a_file(opening_.back())) return;
  while (opening_.size() > 1 && looks_like_a_title(opening_.front())) opening_.pop_front();
}

std::optional<std::string> ListReader::next() {
  if (!std::exchange(started_, true)) read_opening();
  if (!opening_.empty()) {
    std::string path = std::move(opening_.front());
    opening_.pop_front();
    return path;
  }
  if (!column_) return next_line();
  while (table_.next()) {
    if (!table_.text(*column_).empty()) return std::string(table_.text(*column_));
  }
  return std::nullopt;
}

}  // namespace ridgeq::io
