#pragma once

#include <cstdint>
#include <span>

namespace ridgeq {

/// The CRC-32 of zlib and PNG.
std::uint32_t checksum(std::span<const std::uint8_t> bytes);

}  // namespace ridgeq
