#include <fmt/core.h>

#include <cmath>

#include "codecs/huffman.hpp"
#include "codecs/wsq/quantiser.hpp"
#include "codecs/wsq/wavelets.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq {
namespace codecs::wsq {
namespace {

constexpr int kEncoderNumber = 2;
constexpr int kSmallestWrittenSide = 65;  // NBIS decodes smaller images wrongly.

/// Cohen, Daubechies and Feauveau's 9/7 pair.
Transform standard_transform() {
  return {{9, {0.85269867900940F, 0.37740285561265F, -0.11062440441842F, -0.02384946501938F, 0.03782845550700F}},
          {7, {0.78848561640566F, -0.41809227322221F, -0.04068941760956F, 0.06453888262894F}}};
}

/// Centres the pixels on their mean, and stretches them to a range of 128 on its wider side.
Levels levels_of(GreyView image) {
  std::int64_t sum = 0;
  int darkest = 255;
  int lightest = 0;
  for (int y = 0; y < image.height; ++y) {
    for (const int pixel : std::span(image.row(y), image.width)) {
      sum += pixel;
      darkest = std::min(darkest, pixel);
      lightest = std::max(lightest, pixel);
    }
  }
  const double mean = static_cast<double>(sum) / image.width / image.height;
  return {static_cast<float>(mean), static_cast<float>(std::max({mean - darkest, lightest - mean, 1.0}) / 128)};
}

/// As many digits as fit in 2 or 4 bytes, after their decimal exponent.
void write_scaled(ByteWriter& out, double value, int bytes) {
  const double limit = std::exp2(8 * bytes) - 1;
  int exponent = 0;
  for (; value > 0 && value * 10 < limit; value *= 10) ++exponent;
  out.u8(exponent);
  const auto digits = static_cast<std::uint32_t>(std::llround(value));
  bytes == 2 ? out.u16(digits) : out.u32(digits);
}

template <typename Fill>
void write_segment(ByteWriter& file, Marker marker, const Fill& fill) {
  ByteWriter body;
  fill(body);
  file.u16(0xFF00 | marker);
  file.u16(body.bytes.size() + 2);
  file.append(body.bytes);
}

struct Token {
  std::uint8_t symbol = 0;
  std::uint8_t extra_bits = 0;
  std::uint16_t extra = 0;
};

Token escaped(int number, Symbol if_small, Symbol if_large) {
  const auto extra = static_cast<std::uint16_t>(number);
  return number < 256 ? Token{if_small, 8, extra} : Token{if_large, 16, extra};
}

std::vector<Token> tokens_of(const std::vector<std::int16_t>& indices) {
  std::vector<Token> tokens;
  for (auto next = indices.begin(); next != indices.end();) {
    if (*next == 0) {
      const auto last = next + std::min<std::ptrdiff_t>(indices.end() - next, 0xFFFF);
      const auto run = static_cast<int>(std::find_if(next, last, [](int index) { return index != 0; }) - next);
      tokens.push_back(run <= kLongestRun ? Token{static_cast<std::uint8_t>(run)} : escaped(run, kRun8, kRun16));
      next += run;
    } else if (const int index = *next++; index > kLargestCoefficient - kZeroCoefficient) {
      tokens.push_back(escaped(index, kPositive8, kPositive16));
    } else if (index < kSmallestCoefficient - kZeroCoefficient) {
      tokens.push_back(escaped(-index, kNegative8, kNegative16));
    } else {
      tokens.push_back({static_cast<std::uint8_t>(kZeroCoefficient + index)});
    }
  }
  return tokens;
}

/// Writes a Huffman table that suits the blocks, and then the blocks.
void write_blocks(ByteWriter& file, int slot, std::span<const std::vector<Token>> blocks) {
  std::array<std::int64_t, 256> frequencies{};
  frequencies[1] = 1;  // NBIS cannot take a table without codes, as a blank image would have.
  for (const std::vector<Token>& block : blocks) {
    for (const Token& token : block) ++frequencies[token.symbol];
  }
  const HuffmanTable table = HuffmanTable::fit(frequencies);
  write_segment(file, kHuffmanTables, [&](ByteWriter& out) {
    out.u8(slot);
    table.write(out);
  });
  std::array<std::pair<unsigned, int>, 256> codes{};
  table.for_each_code([&](int symbol, unsigned code, int length) { codes[symbol] = {code, length}; });
  for (const std::vector<Token>& block : blocks) {
    write_segment(file, kStartOfBlock, [&](ByteWriter& out) { out.u8(slot); });
    BitWriter bits(file);
    for (const Token& token : block) {
      const auto [code, length] = codes[token.symbol];
      bits.put(code << token.extra_bits | token.extra, length + token.extra_bits);
    }
    bits.pad_with_ones();
  }
}

void write_tables(ByteWriter& file, const Transform& transform, const Quantisation& quantisation) {
  write_segment(file, kTransformTable, [&](ByteWriter& out) {
    out.u8(transform.low.length);
    out.u8(transform.high.length);
    for (const HalfFilter* filter : {&transform.low, &transform.high}) {
      for (const float tap : filter->taps) {
        out.u8(tap < 0 ? 1 : 0);
        write_scaled(out, std::abs(tap), 4);
      }
    }
  });
  write_segment(file, kQuantisationTable, [&](ByteWriter& out) {
    write_scaled(out, quantisation.bin_centre, 2);
    for (const Quantisation::Bins& bins : quantisation.subbands) {
      write_scaled(out, bins.width, 2);
      write_scaled(out, bins.zero_width, 2);
    }
  });
}

std::vector<std::uint8_t> encode(GreyView image, int ppi, double bits_per_pixel) {
  const Band tree = band_tree(image.width, image.height);
  const Levels levels = levels_of(image);
  const Transform transform = standard_transform();
  const std::vector<Plane<float>> subbands = analyse(image, levels, tree, transform);
  const Quantisation quantisation = choose_bins(subbands, tree, bits_per_pixel);

  std::array<std::vector<Token>, kBlocks> blocks;
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    std::vector<std::int16_t> indices;
    for (int k = kBlockStarts[block]; k < kBlockStarts[block + 1]; ++k) {
      quantise(subbands[k], quantisation.subbands[k], indices);
    }
    blocks[block] = tokens_of(indices);
  }

  ByteWriter file;
  file.u16(0xFF00 | kStartOfImage);
  write_segment(file, kComment, [&](ByteWriter& out) {
    out.append(fmt::format(
        "NIST_COM 9\nPIX_WIDTH {}\nPIX_HEIGHT {}\nPIX_DEPTH 8\nPPI {}\nLOSSY 1\nCOLORSPACE GRAY\nCOMPRESSION WSQ\n"
        "WSQ_BITRATE {:f}",
        image.width, image.height, ppi, bits_per_pixel));
  });
  write_tables(file, transform, quantisation);
  write_segment(file, kStartOfFrame, [&](ByteWriter& out) {
    out.u8(0);
    out.u8(255);
    out.u16(image.height);
    out.u16(image.width);
    write_scaled(out, levels.shift, 2);
    write_scaled(out, levels.scale, 2);
    out.u8(kEncoderNumber);
    out.u16(0);  // The FBI's number for a certified implementation.
  });
  write_blocks(file, 0, std::span(blocks).first(1));
  write_blocks(file, 1, std::span(blocks).last(2));
  file.u16(0xFF00 | kEndOfImage);
  return std::move(file.bytes);
}

}  // namespace
}  // namespace codecs::wsq

std::vector<std::uint8_t> encode_wsq(const ImageView& image, int ppi, double bits_per_pixel) {
  if (image.format != PixelFormat::grey) throw Error("WSQ holds only grey images; convert the pixels first");
  if (std::min(image.width, image.height) < codecs::wsq::kSmallestWrittenSide ||
      std::max(image.width, image.height) > kMaxImageSide) {
    throw Error("WSQ needs sides of 65 to 32000 pixels; use PNG instead");
  }
  if (!(bits_per_pixel > 0 && bits_per_pixel <= 8))
    throw Error("WSQ's rate must be over 0 and at most 8; 0.75 is usual");
  return codecs::wsq::encode(grey_view(image), ppi, bits_per_pixel);
}

}  // namespace ridgeq
