#pragma once

#include <optional>
#include <string_view>

namespace ridgeq::io {

struct WrittenNumber {
  double value = 0;
  char decimal_mark = 0;  ///< The point or comma that it was read with, or 0 where it has none.
  bool doubtful = false;  ///< The mark might set off thousands, as in 1,234.
};

/// A finite number as any spreadsheet writes it: 1234.5, 1234,5, 1,234.5, 1.234,5, 1 234,5 or 1.2345E+03.
std::optional<WrittenNumber> parse_number(std::string_view text);

/// Whether a cell says that it has no value: it is empty, or NA, NaN, null and the like.
bool is_missing(std::string_view text);

}  // namespace ridgeq::io
