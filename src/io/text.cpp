#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ridgeq::io {
namespace {

// Leading apostrophes are passed over, so that guarding and unguarding are exact inverses.
bool starts_a_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos && text != "-" &&
         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

}  // namespace

std::string csv_field(std::string_view text) {
  std::string field = starts_a_formula(text) ? "'" : "";
  // Readers drop the spaces around a cell without quotes.
  const bool has_outer_space = text.starts_with(' ') || text.ends_with(' ');
  if (!has_outer_space && text.find_first_of(",;\"\t\r\n") == std::string_view::npos) return field.append(text);
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return '"' + field + '"';
}

std::string_view without_formula_guard(std::string_view field) {
  return field.starts_with('\'') && starts_a_formula(field.substr(1)) ? field.substr(1) : field;
}

}  // namespace ridgeq::io
