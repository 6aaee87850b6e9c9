#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace ridgeq {

/// Texts and whole numbers, one after another. The core has no formatting library.
template <typename... Parts>
std::string concat(const Parts&... parts) {
  const auto spelt = []<typename Part>(const Part& part) {
    if constexpr (std::is_integral_v<Part>) {
      return std::to_string(part);
    } else {
      return std::string(part);
    }
  };
  return (spelt(parts) + ...);
}

/// Users' text for a terminal: control characters are written as escapes.
std::string printable(std::string_view text);

/// ASCII letters in lower case.
std::string lower_case(std::string_view text);

}  // namespace ridgeq
