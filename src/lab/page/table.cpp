#include "lab/page/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"
#include "lab/page/html.hpp"

namespace ridgeq::page {
namespace {

std::string with_thousands(double count) {
  std::string digits = fmt::format("{:.0f}", count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string bounds(const Cell& cell, Style style) {
  return std::isnan(cell.low) ? "" : fmt::format("({} to {})", shown(cell.low, style), shown(cell.high, style));
}

std::size_t letters(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string exact(double value) { return std::isfinite(value) ? fmt::format("{:.9g}", value) : ""; }

/// Pads the lines to one width, and adds a cell to each.
void append_column(std::vector<std::string>& lines, const std::vector<std::string>& cells, bool to_the_right,
                   std::string_view gap) {
  std::size_t width = 0;
  for (const std::string& cell : cells) width = std::max(width, letters(cell));
  if (width == 0) return;
  for (std::size_t row = 0; row < lines.size(); ++row) {
    const std::string padding(width - letters(cells[row]), ' ');
    lines[row].append(gap).append(to_the_right ? padding + cells[row] : cells[row] + padding);
  }
}

}  // namespace

std::string shown(double value, Style style) {
  if (!std::isfinite(value)) return "-";
  switch (style) {
    case Style::count:
      return with_thousands(value);
    case Style::one_decimal:
      return fmt::format("{:.1f}", value);
    case Style::three_decimals:
      return fmt::format("{:.3f}", value);
    case Style::five_decimals:
      return fmt::format("{:.5f}", value);
    case Style::percent:
      return value > 0 && value < 0.001 ? fmt::format("{:.2g}%", 100 * value) : fmt::format("{:.1f}%", 100 * value);
    default:
      return fmt::format("{:.6g}", value);
  }
}

std::string as_text(const Table& table) {
  std::vector<std::string> lines(table.rows.size() + 1);
  for (std::size_t index = 0; const Column& column : table.columns) {
    std::vector<std::string> values = {printable(column.title)};
    std::vector<std::string> intervals = {""};
    for (const std::vector<Cell>& row : table.rows) {
      const Cell& cell = row[index];
      values.push_back(column.style == Style::text ? printable(cell.text) : shown(cell.value, column.style));
      intervals.push_back(bounds(cell, column.style));
    }
    append_column(lines, values, column.style != Style::text, "  ");
    append_column(lines, intervals, false, " ");
    ++index;
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return fmt::format("{}\n{}\n", printable(table.title), fmt::join(lines, "\n"));
}

std::string as_csv(const Table& table) {
  std::string csv;
  for (const Column& column : table.columns) {
    csv += column.interval ? fmt::format("{0},{0}_low,{0}_high,", column.key) : io::csv_field(column.key) + ',';
  }
  csv.back() = '\n';
  for (const std::vector<Cell>& row : table.rows) {
    for (std::size_t index = 0; const Column& column : table.columns) {
      const Cell& cell = row[index++];
      csv += (column.style == Style::text ? io::csv_field(cell.text) : exact(cell.value)) + ',';
      if (column.interval) csv += exact(cell.low) + ',' + exact(cell.high) + ',';
    }
    csv.back() = '\n';
  }
  return csv;
}

std::string as_html(const Table& table) {
  const auto kind = [](const Column& column) { return column.style == Style::text ? "" : R"( class="number")"; };
  std::string html = fmt::format(R"(<div class="scroll" tabindex="0"><table id="{}"><thead><tr>)", escaped(table.key));
  for (const Column& column : table.columns) html += fmt::format("<th{}>{}</th>", kind(column), escaped(column.title));
  html += "</tr></thead><tbody>\n";
  for (const std::vector<Cell>& row : table.rows) {
    html += "<tr>";
    for (std::size_t index = 0; const Column& column : table.columns) {
      const Cell& cell = row[index++];
      std::string content = column.style == Style::text ? escaped(cell.text) : shown(cell.value, column.style);
      if (!std::isnan(cell.low)) content += fmt::format(" <small>{}</small>", bounds(cell, column.style));
      html += fmt::format("<td{}>{}</td>", kind(column), content);
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

}  // namespace ridgeq::page
