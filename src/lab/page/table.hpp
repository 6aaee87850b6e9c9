#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace ridgeq::page {

/// How people see a column. CSV and JSON always have plain numbers, to nine significant digits.
enum class Style : std::uint8_t { text, count, number, one_decimal, three_decimals, five_decimals, percent };

struct Column {
  std::string key;    ///< For CSV and JSON.
  std::string title;  ///< For people.
  Style style = Style::text;
  bool interval = false;  ///< Its cells have bounds, which CSV and JSON give as KEY_low and KEY_high.
};

/// Text, or a number. NaN stands for none.
struct Cell {
  Cell(std::string text) : text(std::move(text)) {}
  Cell(const char* text) : text(text) {}
  Cell(double value, double low = NAN, double high = NAN) : value(value), low(low), high(high) {}
  Cell(std::integral auto count) : value(static_cast<double>(count)) {}

  std::string text;
  double value = NAN;
  double low = NAN;
  double high = NAN;
};

struct Table {
  std::string key;
  std::string title;
  std::string caption;
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows = {};
};

/// NaN of nothing.
inline double share(std::size_t part, std::size_t whole) {
  return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : NAN;
}

std::string shown(double value, Style style);

std::string as_text(const Table& table);
std::string as_csv(const Table& table);
std::string as_html(const Table& table);  ///< Without its title and caption.

/// One object: an array of rows under each table's key, and the `notes`.
std::string as_json(const std::vector<Table>& tables, const std::vector<std::string>& notes);

/// `text` with U+FFFD for each byte that is not UTF-8.
std::string valid_utf8(const std::string& text);

}  // namespace ridgeq::page
