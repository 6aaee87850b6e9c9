#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ridgeq/image.hpp"

namespace ridgeq::io {

std::string base64(Bytes bytes);

/// Takes both alphabets of RFC 4648, with or without padding and white space. Nothing for any other text.
std::optional<std::vector<std::uint8_t>> from_base64(std::string_view text);

}  // namespace ridgeq::io
