#pragma once

#include <string>
#include <string_view>

#include "core/base/text.hpp"

namespace ridgeq::io {

/// Users' text as a CSV field: quoted where needed, and behind an apostrophe where a spreadsheet would run it.
std::string csv_field(std::string_view text);

/// Undoes csv_field's apostrophe, for a field whose quotes are already removed.
std::string_view without_formula_guard(std::string_view field);

}  // namespace ridgeq::io
