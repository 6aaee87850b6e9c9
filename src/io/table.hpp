#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/lines.hpp"

namespace ridgeq::io {

/// The names under which a column may stand, the preferred one first. Letter case, spaces, _ and - do not matter.
using ColumnNames = std::vector<std::string_view>;

/// What tables call the column of image files.
inline const ColumnNames kFileColumn = {"file", "filename", "path", "image"};

/// A CSV file as people and spreadsheets save it, one row at a time: with commas, semicolons or tabs, quotes, decimal
/// commas, empty rows, and a title above the header. Throws Error with the file, the line and the cause.
///
///     TableReader table(path, {{"probe"}, {"score", "similarity"}});
///     const std::size_t probe = table.column({"probe"}), score = table.column({"score", "similarity"});
///     while (table.next()) use(table.text(probe), table.number(score));
class TableReader {
 public:
  /// The header is the first row that has all of the `required` columns. A path of "-" is standard input.
  TableReader(const std::string& path, const std::vector<ColumnNames>& required);

  [[nodiscard]] const std::vector<std::string>& header() const { return header_; }
  [[nodiscard]] std::optional<std::size_t> find(const ColumnNames& names) const;
  [[nodiscard]] std::size_t column(const ColumnNames& names) const;  ///< As find, but throws where there is none.

  /// Moves to the next row that holds anything. False at the end.
  bool next();

  /// A cell without its quotes, the spaces around it and csv_field's apostrophe. Valid until next().
  [[nodiscard]] std::string_view text(std::size_t column) const;

  /// A finite number, or nothing for an empty cell, NA, NaN and the like. Anything else throws.
  std::optional<double> number(std::size_t column);

  /// Whether number() takes the cell.
  [[nodiscard]] bool is_number(std::size_t column) const;

  /// 1 or 0, true or false, yes or no, mated or non-mated, genuine or impostor; nothing for an empty cell.
  [[nodiscard]] std::optional<bool> flag(std::size_t column) const;

  /// Throws Error for the current row.
  [[noreturn]] void fail(std::string_view cause) const { lines_.fail(cause); }

 private:
  friend class ListReader;

  /// What a column's numbers have shown so far: 1,234 can be read only in the light of the others.
  struct NumberStyle {
    char decimal_mark = 0;
    std::string doubt;  ///< The message for a number that only a decimal comma in the column would settle.
  };

  explicit TableReader(const std::string& path) : lines_(path) {}

  bool take_as_header(std::string_view line, const std::vector<ColumnNames>& required);
  bool split(std::string_view line);
  void split_quoted(std::string_view line, bool may_continue);
  void note_decimal_mark(std::size_t column, char mark);
  [[noreturn]] void fail_cell(std::size_t column, std::string_view cause) const;

  LineReader lines_;
  char separator_ = ',';
  std::vector<std::string> header_;
  std::vector<std::string_view> cells_;
  std::string unquoted_;
  std::vector<std::size_t> ends_;
  std::size_t cells_needed_ = 0;
  std::vector<NumberStyle> styles_;
};

/// A list of files: one path a line, or a table with a `file` column, whose header may stand below a title.
class ListReader {
 public:
  explicit ListReader(const std::string& path) : table_(path) {}

  /// The next path. Empty lines are passed over, and so are spaces and quotes around a path.
  std::optional<std::string> next();

 private:
  /// The next line that holds anything, as a path; nothing at the end, or once it has met a header.
  std::optional<std::string> next_line();
  void read_opening();

  TableReader table_;
  std::optional<std::size_t> column_;
  std::deque<std::string> opening_;  ///< Lines that were read in search of a header.
  bool started_ = false;
  bool may_be_title_ = true;
};

}  // namespace ridgeq::io
