#include <fmt/core.h>

#include <cstring>

#include "codecs/canvas.hpp"
#include "codecs/formats.hpp"

namespace ridgeq::codecs {

void read_raw(Bytes file, int width, int height, Decoding& decoding, Capture& capture) {
  decoding.check_size(width, height);
  const std::size_t pixels = std::size_t{1} * width * height;
  const std::size_t bytes_per_pixel = file.size() % pixels == 0 ? file.size() / pixels : 0;
  const bool bitmap = bytes_per_pixel == 0 && file.size() == packed_size(width, 1) * height;
  const bool nibbles = bytes_per_pixel == 0 && !bitmap && file.size() == packed_size(width, 4) * height;
  if (!bitmap && !nibbles && (bytes_per_pixel < 1 || bytes_per_pixel > 4)) {
    unreadable(fmt::format("{} bytes are not {} x {} raw pixels of 1, 4, 8, 16, 24 or 32 bits; check the size",
                           file.size(), width, height));
  }
  if (bytes_per_pixel == 2) {
    Canvas canvas(decoding, width, height, {.maximum = 0xFFFF});
    std::vector<std::uint16_t> row(width);
    for (int y = 0; y < height; ++y) {
      std::memcpy(row.data(), &file[2 * row.size() * y], 2 * row.size());
      canvas.set_row(y, row.data());
    }
    return canvas.finish(capture);
  }
  Canvas canvas(decoding, width, height,
                bitmap    ? kBlackOnWhiteBits
                : nibbles ? SampleLayout{.maximum = 15}
                          : SampleLayout{static_cast<int>(bytes_per_pixel)});
  canvas.set_packed_rows(file, bitmap ? 1 : nibbles ? 4 : 8);
  canvas.finish(capture);
}

}  // namespace ridgeq::codecs
