#include "io/number.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "io/text.hpp"

namespace ridgeq::io {
namespace {

constexpr std::string_view kDigits = "0123456789";
// The space, its no-break and narrow forms, and the Swiss apostrophe, beside the point and the comma.
constexpr std::array<std::string_view, 6> kGroupMarks = {",", ".", " ", "\u00A0", "\u202F", "'"};

std::optional<double> parse_plain(std::string_view text) {
  double value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::size_t leading_digits(std::string_view text) { return std::min(text.find_first_not_of(kDigits), text.size()); }

/// Whether the digits of `text` are set off in threes by `mark`, as in 12,345,678.
bool is_grouped(std::string_view text, std::string_view mark) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::size_t first = leading_digits(text);
  if (first == 0 || first > 3 || first == text.size() || text.starts_with('0')) return false;
  for (text.remove_prefix(first); !text.empty(); text.remove_prefix(mark.size() + 3)) {
    if (!text.starts_with(mark) || leading_digits(text.substr(mark.size())) != 3) return false;
  }
  return true;
}

std::optional<double> parse_with(std::string_view text, char decimal_mark) {
  const std::size_t mark = std::min(text.find(decimal_mark), text.size());
  std::string plain(text.substr(0, mark));
  if (std::ranges::any_of(kGroupMarks, [&](std::string_view group) { return is_grouped(plain, group); })) {
    std::erase_if(plain, [](char c) { return c != '-' && kDigits.find(c) == std::string_view::npos; });
  }
  if (mark < text.size()) plain.append(".").append(text.substr(mark + 1));
  return parse_plain(plain);
}

}  // namespace

std::optional<WrittenNumber> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const auto holds = [&](char mark) { return text.find(mark) != std::string_view::npos; };
  if (const auto value = parse_plain(text)) return WrittenNumber{*value, holds('.') ? '.' : '\0'};
  for (const char mark : {',', '.'}) {
    if (const auto value = parse_with(text, mark)) {
      const bool shown = holds(',') || holds('.');
      return WrittenNumber{*value, shown ? mark : '\0', mark == ',' && is_grouped(text, ",")};
    }
  }
  return std::nullopt;
}

bool is_missing(std::string_view text) {
  constexpr std::array<std::string_view, 8> kWords = {"", "na", "n/a", "#n/a", "nan", "-nan", "null", "none"};
  return std::ranges::find(kWords, lower_case(text)) != kWords.end();
}

}  // namespace ridgeq::io
