#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "io/text.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::service {

/// The other sites whose pages a browser may let read the service's replies (CORS).
class Origins {
 public:
  /// Throws Error for one that no browser would send, since it would silently allow nothing.
  explicit Origins(const std::vector<std::string>& given) {
    for (const std::string& text : given) {
      std::string origin = lower_case(text);
      if (origin.ends_with('/')) origin.pop_back();
      const std::size_t scheme = origin.find("://");
      const bool is_site = scheme != std::string::npos && scheme > 0 && scheme + 3 < origin.size() &&
                           origin.find_first_of("/*, \t\r\n", scheme + 3) == std::string::npos;
      if (!is_site && origin != "*")
        throw Error(fmt::format("{} is no origin; give one such as https://app.example, or *", printable(text)));
      if (origin.ends_with(origin.starts_with("https:") ? ":443" : ":80")) origin.erase(origin.rfind(':'));
      allowed_.push_back(std::move(origin));
    }
  }

  [[nodiscard]] bool any() const { return !allowed_.empty(); }

  /// The value of Access-Control-Allow-Origin for a request from `origin`, or null. It is never the client's own text.
  [[nodiscard]] const char* allowing(std::string_view origin) const {
    const auto found =
        std::ranges::find_if(allowed_, [&](const std::string& one) { return one == "*" || one == origin; });
    return found == allowed_.end() || origin.empty() ? nullptr : found->c_str();
  }

 private:
  std::vector<std::string> allowed_;
};

}  // namespace ridgeq::service
