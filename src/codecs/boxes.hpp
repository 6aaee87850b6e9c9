#pragma once

#include "codecs/bytes.hpp"

namespace ridgeq::codecs {

/// The body of the first box of `type`, in the layout that JPEG 2000 and HEIF share; empty if there is none.
inline Bytes find_box(Bytes boxes, std::string_view type) {
  for (ByteReader reader(boxes); reader.rest().size() >= 8;) {
    const std::size_t size = reader.u32();
    const bool found = as_text(reader.take(4)) == type;
    if (size < 8 || size - 8 > reader.rest().size()) break;  // Only the pixels' box has a special length.
    const Bytes body = reader.take(size - 8);
    if (found) return body;
  }
  return {};
}

}  // namespace ridgeq::codecs
