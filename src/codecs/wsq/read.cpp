#include <charconv>
#include <optional>

#include "codecs/formats.hpp"
#include "codecs/huffman.hpp"
#include "codecs/wsq/kernels.hpp"
#include "codecs/wsq/wavelets.hpp"

namespace ridgeq::codecs {
namespace wsq {
namespace {

constexpr int kMaxFilterLength = 32;
constexpr double kWorkingBytes = sizeof(std::int16_t);  // The indices.

/// A whole number with a decimal exponent in front. Dividing step by step rounds as NBIS does.
float read_scaled(ByteReader& reader, int bytes) {
  const int exponent = reader.u8();
  auto value = static_cast<float>(reader.big_endian(bytes));
  for (int i = 0; i < exponent; ++i) value /= 10;
  return value;
}

Transform read_transform(ByteReader reader) {
  Transform transform{{reader.u8(), {}}, {reader.u8(), {}}};
  require(transform.low.length % 2 == transform.high.length % 2, "wavelet filters that do not fit together");
  for (HalfFilter* filter : {&transform.low, &transform.high}) {
    require(filter->length > 0 && filter->length <= kMaxFilterLength, "a wavelet filter's length");
    filter->taps.resize((filter->length + 1) / 2);
    for (float& tap : filter->taps) {
      const float sign = reader.u8() == 0 ? 1 : -1;
      tap = sign * read_scaled(reader, 4);
    }
  }
  return transform;
}

Quantisation read_quantisation(ByteReader reader) {
  Quantisation quantisation;
  quantisation.bin_centre = read_scaled(reader, 2);
  for (Quantisation::Bins& bins : quantisation.subbands) bins = {read_scaled(reader, 2), read_scaled(reader, 2)};
  std::fill(quantisation.subbands.begin() + kCodedSubbands, quantisation.subbands.end(), Quantisation::Bins{});
  return quantisation;
}

/// WSQ has no field for the resolution; NIST's encoder and its heirs put it in a comment.
void read_comment(std::string_view comment, Density& density) {
  constexpr std::string_view kKey = "\nPPI ";
  const std::size_t key = comment.find(kKey);
  if (!comment.starts_with("NIST_COM") || key == std::string_view::npos) return;
  int ppi = 0;
  std::from_chars(comment.data() + key + kKey.size(), comment.data() + comment.size(), ppi);
  if (ppi > 0) density = {1.0 * ppi, 1.0 * ppi, Density::Unit::inch};
}

/// A symbol writes one index and moves on. Zeros are there already, so runs and coefficients need no branch.
struct DecodingStep {
  std::int16_t index = 0;
  std::int16_t advance = 0;  ///< 0 for an escape, or for no symbol at all.
};

constexpr auto kSteps = [] {
  std::array<DecodingStep, HuffmanDecoder::kNoSymbol + 1> steps{};
  for (std::int16_t run = 1; run <= kLongestRun; ++run) steps[run] = {0, run};
  for (int symbol = kSmallestCoefficient; symbol <= kLargestCoefficient; ++symbol) {
    steps[symbol] = {static_cast<std::int16_t>(symbol - kZeroCoefficient), 1};
  }
  return steps;
}();

/// Decodes into `indices` from `next` on, until the bits run out. Returns where it got to.
std::size_t read_indices(const std::vector<std::uint8_t>& bytes, const HuffmanDecoder& decoder,
                         std::span<std::int16_t> indices, std::size_t next) {
  BitReader bits(bytes);
  while (next < indices.size()) {
    bits.refill();
    const int symbol = decoder.take_symbol(bits);
    if (bits.bits_left() < 0) return next;  // That was the padding.
    if (const DecodingStep step = kSteps[symbol]; step.advance != 0) [[likely]] {
      indices[next] = step.index;
      next += step.advance;
      continue;
    }
    require(symbol >= kPositive8 && symbol <= kRun16, "an unknown Huffman code");
    const int number =
        static_cast<int>(bits.take(symbol == kPositive16 || symbol == kNegative16 || symbol == kRun16 ? 16 : 8));
    require(bits.bits_left() >= 0, "a block that ends early");
    if (symbol >= kRun8) {
      next += number;
    } else {
      indices[next++] = static_cast<std::int16_t>(symbol == kNegative8 || symbol == kNegative16 ? -number : number);
    }
  }
  require(next == indices.size() && bits.bits_left() < kLongestCode, "more coefficients than the image has");
  return next;
}

class WsqReader {
 public:
  WsqReader(Bytes file, Decoding& decoding) : file_(file.subspan(2)), decoding_(decoding) {}

  void read(Capture& capture) {
    for (int marker = take_marker(file_); marker != kEndOfImage; marker = take_marker(file_)) {
      if (marker >= kFirstRestart && marker <= kLastRestart) {
        read_coded_data();
      } else {
        read_segment(marker, file_.segment(), capture);
      }
    }
    require(coded_.transform.low.length > 0 && !coded_.indices.empty(), "a missing table or block");
    // JMRTD's encoder ends the last block early. It holds only the finest detail, and NBIS takes the rest as zeros.
    require(next_ + kOverrun == coded_.indices.size() || has_all_but_last_block_,
            "fewer coefficients than the image has");
    capture.image = decoding_.allocate(coded_.tree.width, coded_.tree.height, PixelFormat::grey);
    synthesise(coded_, capture.image);
  }

 private:
  void read_segment(int marker, ByteReader segment, Capture& capture) {
    switch (marker) {
      case kStartOfFrame:
        return read_frame(segment);
      case kStartOfBlock:
        return read_block(segment.u8());
      case kTransformTable:
        coded_.transform = read_transform(segment);
        return;
      case kQuantisationTable:
        require(coded_.indices.empty(), "a quantisation table after the first block");
        coded_.quantisation = read_quantisation(segment);
        has_quantisation_ = true;
        return;
      case kHuffmanTables:
        while (!segment.empty()) {
          const std::size_t slot = segment.u8();
          require(slot < tables_.size(), "a Huffman table's number");
          tables_[slot] = HuffmanTable::read(segment);
        }
        return;
      case kComment:
        return read_comment(as_text(segment.rest()), capture.origin.density);
      default:
        require(marker == kRestartInterval, "an unknown WSQ marker");
    }
  }

  void read_frame(ByteReader header) {
    require(coded_.tree.quarters.empty(), "a second frame");
    header.skip(2);  // The scanner's black and white.
    const int height = header.u16();
    const int width = header.u16();
    decoding_.admit(width, height, kWorkingBytes);
    if (std::min(width, height) < kSmallestSide) unsupported("WSQ with a side under 32 pixels");
    coded_.tree = band_tree(width, height);
    coded_.levels = {read_scaled(header, 2), read_scaled(header, 2)};
  }

  void read_block(std::size_t slot) {
    require(!coded_.tree.quarters.empty() && has_quantisation_, "a block before its frame or tables");
    require(slot < tables_.size() && tables_[slot], "a missing Huffman table");
    if (coded_.indices.empty()) coded_.indices.resize(indices_before(kSubbands) + kOverrun);
    decoder_.emplace(*tables_[slot]);
    has_all_but_last_block_ = ++blocks_ == kBlocks && next_ == indices_before(kBlockStarts[kBlocks - 1]);
    read_coded_data();
  }

  [[nodiscard]] std::size_t indices_before(int subband) const {
    std::size_t count = 0;
    for (const Band* band : subbands_of(coded_.tree)) {
      const int number = band->first_subband;
      if (number < subband && coded_.quantisation.subbands[number].width != 0) count += band->samples();
    }
    return count;
  }

  void read_coded_data() {
    require(decoder_.has_value(), "a restart marker outside a block");
    const std::span indices(coded_.indices.data(), coded_.indices.size() - kOverrun);
    next_ = read_indices(take_coded_bytes(file_), *decoder_, indices, next_);
  }

  ByteReader file_;
  Decoding& decoding_;
  QuantisedImage coded_;
  bool has_quantisation_ = false;
  std::array<std::optional<HuffmanTable>, 8> tables_;
  std::optional<HuffmanDecoder> decoder_;
  std::size_t next_ = 0;
  int blocks_ = 0;
  bool has_all_but_last_block_ = false;
};

}  // namespace
}  // namespace wsq

void read_wsq(Bytes file, Decoding& decoding, Capture& capture) {
  capture.is_print = true;
  wsq::WsqReader(file, decoding).read(capture);
}

}  // namespace ridgeq::codecs
