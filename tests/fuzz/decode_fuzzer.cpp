// Every image and record parser. The seeds' format decides which one a run stays in.
#include <libdeflate.h>

#include <cstdlib>

#include "codecs/bytes.hpp"
#include "codecs/png/png.hpp"

namespace {

/// Without this, hardly a changed PNG would get past its checksums.
void mend_png_checksums(std::vector<std::uint8_t>& file) {
  for (std::size_t at = ridgeq::codecs::png::kSignature.size(); at + 12 <= file.size();) {
    const std::size_t size = ridgeq::codecs::ByteReader(ridgeq::Bytes(file).subspan(at)).u32();
    if (size > file.size() - at - 12) return;
    const std::uint32_t checksum = libdeflate_crc32(0, &file[at + 4], size + 4);
    at += size + 8;
    for (int shift = 24; shift >= 0; shift -= 8) file[at++] = checksum >> shift;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ridgeq;
  std::vector<std::uint8_t> file(data, data + size);
  if (codecs::as_text(file).starts_with(codecs::png::kSignature)) mend_png_checksums(file);
  // Small images keep each run short.
  const DecodeOptions options{static_cast<DecodeOptions::Colour>(size % 3), 1 << 16, 37, 23};
  const std::vector<Decoded> images = decode(file, options);
  if (images.empty()) std::abort();
  for (const Decoded& image : images) {
    const bool ok = image.status == DecodeStatus::ok;
    if (ok == image.capture.image.empty() || ok != image.message.empty()) std::abort();
  }
  return 0;
}
