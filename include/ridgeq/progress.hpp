#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace ridgeq {

/// Told how far a long job is, by one thread at a time. `total` is 0 where it is unknown. May be empty.
using Progress = std::function<void(std::string_view stage, std::size_t done, std::size_t total)>;

}  // namespace ridgeq
