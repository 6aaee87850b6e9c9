// Annex H of ITU-T T.81: predictive coding with Huffman codes, which libjpeg-turbo 2 lacks.

#include <optional>

#include "codecs/canvas.hpp"
#include "codecs/formats.hpp"
#include "codecs/huffman.hpp"

namespace ridgeq::codecs {
namespace {

enum JpegMarker : std::uint8_t {
  kLosslessFrame = 0xC3,
  kHuffmanTables = 0xC4,
  kFirstRestart = 0xD0,
  kEndOfImage = 0xD9,
  kStartOfScan = 0xDA,
  kRestartInterval = 0xDD,
  kJfif = 0xE0
};

int predict(int predictor, int left, int up, int corner) {
  switch (predictor) {
    case 1:
      return left;
    case 2:
      return up;
    case 3:
      return corner;
    case 4:
      return left + up - corner;
    case 5:
      return left + ((up - corner) >> 1);
    case 6:
      return up + ((left - corner) >> 1);
    default:
      return (left + up) / 2;
  }
}

int take_difference(BitReader& bits, const HuffmanDecoder& decoder) {
  bits.refill();
  const int size = decoder.take_symbol(bits);
  require(size <= 16, "an unknown Huffman code");
  if (size % 16 == 0) return size == 0 ? 0 : 32768;
  const auto value = static_cast<int>(bits.take(size));
  return value >> (size - 1) != 0 ? value : value + 1 - (1 << size);
}

struct JpegScan {
  struct Channel {
    int index = 0;
    HuffmanDecoder decoder;
  };

  std::vector<Channel> channels;
  int predictor = 0;
  int dropped_bits = 0;
};

class LosslessReader {
 public:
  LosslessReader(Bytes file, Decoding& decoding) : file_(file.subspan(2)), decoding_(decoding) {}

  void read(Capture& capture) {
    for (int marker = take_marker(file_); marker != kEndOfImage; marker = take_marker(file_)) {
      ByteReader segment = file_.segment();
      if (marker == kLosslessFrame) read_frame(segment);
      if (marker == kStartOfScan) read_scan(read_scan_header(segment));
      if (marker == kRestartInterval) restart_interval_ = segment.u16();
      // NBIS marks its tables as of the AC class, so the class is ignored.
      while (marker == kHuffmanTables && !segment.empty()) {
        const int slot = segment.u8() & 3;
        tables_[slot] = HuffmanTable::read(segment);
      }
      if (marker == kJfif && as_text(segment.rest()).starts_with("JFIF")) {
        segment.skip(7);
        const Density::Unit unit = jfif_unit(segment.u8());
        capture.origin.density = {1.0 * segment.u16(), 1.0 * segment.u16(), unit};
      }
    }
    require(!ids_.empty() && channels_read_ == (1 << ids_.size()) - 1, "a missing scan");
    Canvas canvas(decoding_, width_, height_, {static_cast<int>(ids_.size()), (1 << bits_) - 1});
    for (int y = 0; y < height_; ++y) canvas.set_row(y, row(y));
    canvas.finish(capture);
  }

 private:
  std::uint16_t* row(int y) { return &samples_[ids_.size() * width_ * y]; }

  void read_frame(ByteReader header) {
    require(ids_.empty(), "a second frame");
    bits_ = header.u8();
    height_ = header.u16();
    width_ = header.u16();
    const int channels = header.u8();
    require(bits_ >= 2 && bits_ <= 16, "the sample precision");
    if (channels != 1 && channels != 3) unsupported("lossless JPEG that is neither grey nor RGB");
    for (int channel = 0; channel < channels; ++channel) {
      ids_.push_back(header.u8());
      if (header.u8() != 0x11 && channels > 1) unsupported("subsampled lossless JPEG");
      header.skip(1);
    }
    decoding_.admit(width_, height_, 2 * channels);
    const std::size_t count = ids_.size() * width_ * height_;
    if (file_.rest().size() < count / 8) cut_off();  // A sample takes at least a bit.
    samples_.resize(count);
  }

  JpegScan read_scan_header(ByteReader header) {
    JpegScan scan;
    for (int count = header.u8(); count > 0; --count) {
      const auto index = static_cast<int>(std::ranges::find(ids_, header.u8()) - ids_.begin());
      require(index < std::ssize(ids_) && (channels_read_ & 1 << index) == 0, "a scan of an unknown channel");
      channels_read_ |= 1 << index;
      const std::optional<HuffmanTable>& table = tables_[header.u8() >> 4 & 3];
      require(table.has_value(), "a missing Huffman table");
      scan.channels.push_back({index, HuffmanDecoder(*table)});
    }
    scan.predictor = header.u8();
    header.skip(1);
    scan.dropped_bits = header.u8() & 15;
    require(!scan.channels.empty() && scan.predictor >= 1 && scan.predictor <= 7 && scan.dropped_bits < bits_,
            "a scan's header");
    return scan;
  }

  void read_scan(const JpegScan& scan) {
    require(restart_interval_ % width_ == 0, "a restart within a row");
    const int rows = restart_interval_ == 0 ? height_ : restart_interval_ / width_;
    for (int top = 0; top < height_; top += rows) {
      if (top > 0) require(take_marker(file_) == kFirstRestart + (top / rows - 1) % 8, "a missing restart marker");
      const std::vector<std::uint8_t> bytes = take_coded_bytes(file_);
      BitReader bits(bytes);
      for (int y = top; y < std::min(top + rows, height_); ++y)
        read_row(scan, bits, row(y), y > top ? row(y - 1) : nullptr);
      require(bits.bits_left() < kLongestCode, "more samples than the image has");
    }
  }

  void read_row(const JpegScan& scan, BitReader& bits, std::uint16_t* out, const std::uint16_t* above) const {
    const auto step = static_cast<int>(ids_.size());
    const int dropped = scan.dropped_bits;
    for (int x = 0; x < width_; ++x) {
      for (const JpegScan::Channel& channel : scan.channels) {
        const int at = x * step + channel.index;
        int prediction = 0;
        if (above == nullptr) {
          prediction = (x == 0 ? 1 << (bits_ - 1) : out[at - step]) >> dropped;
        } else if (x == 0) {
          prediction = above[at] >> dropped;
        } else {
          prediction =
              predict(scan.predictor, out[at - step] >> dropped, above[at] >> dropped, above[at - step] >> dropped);
        }
        out[at] = static_cast<std::uint16_t>((prediction + take_difference(bits, channel.decoder)) << dropped);
        require(bits.bits_left() >= 0, "fewer samples than the image has");
      }
    }
  }

  ByteReader file_;
  Decoding& decoding_;
  int width_ = 0;
  int height_ = 0;
  int bits_ = 0;
  int restart_interval_ = 0;
  int channels_read_ = 0;  ///< A bit for each.
  std::vector<std::uint8_t> ids_;
  std::array<std::optional<HuffmanTable>, 4> tables_;
  std::vector<std::uint16_t> samples_;
};

}  // namespace

bool is_lossless_jpeg(Bytes file) {
  if (!as_text(file).starts_with("\xFF\xD8")) return false;
  for (std::size_t at = 2; at + 4 <= file.size() && file[at] == 0xFF && file[at + 1] != kStartOfScan;) {
    if (file[at + 1] == kLosslessFrame) return true;
    at += file[at + 1] == 0xFF ? 1 : 2 + (file[at + 2] << 8 | file[at + 3]);
  }
  return false;
}

void read_lossless_jpeg(Bytes file, Decoding& decoding, Capture& capture) {
  LosslessReader(file, decoding).read(capture);
}

}  // namespace ridgeq::codecs
