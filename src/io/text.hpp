#pragma once

#include <string>
#include <string_view>

namespace ridgeq::io {

/// Users' text as a CSV field: quoted where needed, and behind an apostrophe where a spreadsheet would run it.
std::string csv_field(std::string_view text);

/// Undoes csv_field's apostrophe, for a field whose quotes are already removed.
std::string_view without_formula_guard(std::string_view field);

/// Users' text for a terminal: control characters are written as escapes.
std::string printable(std::string_view text);

/// ASCII letters in lower case.
std::string lower_case(std::string_view text);

}  // namespace ridgeq::io
