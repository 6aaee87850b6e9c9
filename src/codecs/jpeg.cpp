#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

// libjpeg's headers need FILE, and each other, in this order.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "codecs/bytes.hpp"
#include "codecs/canvas.hpp"
#include "codecs/formats.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::codecs {
namespace {

constexpr int kExifMarker = JPEG_APP0 + 1;
constexpr int kJpegLsFrame = 0xF7;
constexpr int kMaxScans = 100;      // Encoders write about ten, and each costs a pass over the image.
constexpr int kMaxStrayBytes = 64;  // After a scan. More, unless they are padding, mean that the decoder lost its way.

std::string message_of(j_common_ptr codec) {
  std::array<char, JMSG_LENGTH_MAX> text{};
  codec->err->format_message(codec, text.data());
  return text.data();
}

class Decompressor : public jpeg_decompress_struct {
 public:
  explicit Decompressor(Bytes file) : jpeg_decompress_struct{}, file_(file) {
    err = jpeg_std_error(&errors_);
    errors_.error_exit = [](j_common_ptr codec) { self(codec).fail(); };
    // libjpeg only warns of damage, and makes up the pixels.
    errors_.emit_message = [](j_common_ptr codec, int level) {
      if (level < 0 && !self(codec).takes_warning()) self(codec).fail();
    };
    jpeg_create_decompress(this);
    monitor_.progress_monitor = [](j_common_ptr codec) {
      require(self(codec).input_scan_number <= kMaxScans, "too many scans");
    };
    progress = &monitor_;
  }
  Decompressor(const Decompressor&) = delete;
  ~Decompressor() { jpeg_destroy_decompress(this); }

  /// Without an end marker, only the scans themselves show that none is missing.
  void check_all_scans_came() const {
    for (int c = 0; ran_out_ && c < num_components; ++c) {
      const bool refined = progressive_mode == 0 || std::ranges::count(coef_bits[c], 0) == DCTSIZE2;
      if (!refined || comp_info[c].quant_table == nullptr) cut_off();
    }
  }

 private:
  static Decompressor& self(j_common_ptr codec) {
    return *static_cast<Decompressor*>(reinterpret_cast<j_decompress_ptr>(codec));
  }

  [[noreturn]] void fail() {
    if (err->msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (ran_out_) cut_off();
    if (err->msg_code == JERR_BAD_PRECISION) unsupported("lossy JPEG of more than 8 bits");
    if (err->msg_code == JERR_SOF_UNSUPPORTED) unsupported("JPEG-LS or hierarchical JPEG");
    if (err->msg_code == JERR_UNKNOWN_MARKER && err->msg_parm.i[0] == kJpegLsFrame) unsupported("JPEG-LS");
    corrupt(message_of(reinterpret_cast<j_common_ptr>(this)));
  }

  bool takes_warning() {
    const bool in_header = input_scan_number == 0;
    switch (err->msg_code) {
      case JWRN_JPEG_EOF:
        // A Huffman decoder warns again if it lacks data. An arithmetic one cannot tell.
        return !std::exchange(ran_out_, true) && !in_header && arith_code == 0;
      case JWRN_EXTRANEOUS_DATA:
        return in_header || err->msg_parm.i[0] <= kMaxStrayBytes || is_padding(err->msg_parm.i[0]);
      case JWRN_JFIF_MAJOR:
      case JWRN_ADOBE_XFORM:
      case JWRN_NOT_SEQUENTIAL:
        return true;
      default:
        return false;
    }
  }

  /// Whether the `skipped` bytes before the marker are one value repeated, as cameras fill their buffers. A run that
  /// reaches well into what was decoded is the blank rest of a file that was cut off.
  [[nodiscard]] bool is_padding(std::ptrdiff_t skipped) const {
    const std::string_view before = as_text(ran_out_ ? file_ : file_.first(src->next_input_byte - file_.data()));
    const auto run = static_cast<std::ptrdiff_t>(before.size() - 1 - before.find_last_not_of(before.back()));
    return std::abs(run - skipped) <= kMaxStrayBytes;
  }

  Bytes file_;
  bool ran_out_ = false;
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr monitor_{};
};

struct Compressor : jpeg_compress_struct {
  Compressor() : jpeg_compress_struct{} {
    err = jpeg_std_error(&errors);
    errors.error_exit = [](j_common_ptr codec) { throw Error("cannot write JPEG: " + message_of(codec)); };
    jpeg_create_compress(this);
    jpeg_mem_dest(this, &bytes, &size);
  }
  Compressor(const Compressor&) = delete;
  ~Compressor() {
    dest->term_destination(this);  // Hands over the buffer, also after an error.
    jpeg_destroy_compress(this);
    std::free(bytes);
  }

  jpeg_error_mgr errors{};
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
};

/// Luma is at full size, and chroma at full or half size.
bool fits_i420(const Decompressor& jpeg) {
  const auto sampled_once = [](const jpeg_component_info& c) { return c.h_samp_factor == 1 && c.v_samp_factor == 1; };
  return jpeg.jpeg_color_space == JCS_YCbCr && jpeg.max_h_samp_factor <= 2 && jpeg.max_v_samp_factor <= 2 &&
         sampled_once(jpeg.comp_info[1]) && sampled_once(jpeg.comp_info[2]);
}

/// Skips upsampling and colour conversion. Chroma at full size is thinned out.
Image read_i420(Decompressor& jpeg, Decoding& decoding) {
  Image image = decoding.allocate(jpeg.image_width, jpeg.image_height, PixelFormat::i420);
  const ImageView view = image.view();
  jpeg.raw_data_out = TRUE;
  jpeg_start_decompress(&jpeg);

  // libjpeg writes whole blocks, so it gets a band of its own.
  const int band_height = jpeg.max_v_samp_factor * DCTSIZE;
  std::array<JSAMPARRAY, 3> band{};
  for (JSAMPARRAY& plane : band) {
    plane = jpeg.mem->alloc_sarray(reinterpret_cast<j_common_ptr>(&jpeg), JPOOL_IMAGE, view.width + 32, band_height);
  }
  const int chroma_width = (view.width + 1) / 2;
  for (int top = 0; top < view.height; top += band_height) {
    jpeg_read_raw_data(&jpeg, band.data(), band_height);
    const int rows = std::min(band_height, view.height - top);
    for (int y = 0; y < rows; ++y) std::copy_n(band[0][y], view.width, image.row(top + y));
    for (int c = 1; c < 3; ++c) {
      for (int y = 0; y < rows; y += 2) {
        const std::uint8_t* in = band[c][y / jpeg.max_v_samp_factor];
        auto* out = const_cast<std::uint8_t*>(view.planes[c].data) + (top + y) / 2 * view.planes[c].stride;
        if (jpeg.max_h_samp_factor == 2) {
          std::copy_n(in, chroma_width, out);
        } else {
          for (int x = 0; x < chroma_width; ++x) out[x] = in[2 * x];
        }
      }
    }
  }

  const std::uint8_t* end = image.row(0) + image.size();
  if (std::any_of(view.planes[1].data, end, [](int chroma) { return chroma != 128; })) return image;
  Image grey(view.width, view.height, PixelFormat::grey);
  std::copy_n(image.row(0), grey.size(), grey.row(0));
  return grey;
}

/// In place. Adobe's files hold each ink inverted.
void cmyk_to_rgb(std::vector<std::uint8_t>& row, bool inverted) {
  for (std::size_t x = 0; x < row.size() / 4; ++x) {
    const auto light = [&](int ink) { return inverted ? row[4 * x + ink] : 255 - row[4 * x + ink]; };
    const int black = light(3);
    for (int c = 0; c < 3; ++c) row[3 * x + c] = (light(c) * black + 127) / 255;
  }
}

void read_rows(Decompressor& jpeg, Decoding& decoding, Capture& capture) {
  if (jpeg.out_color_space == JCS_UNKNOWN) unsupported("JPEG with this number of channels");
  // NIST's tool takes a colour JPEG's luma as it is stored.
  const bool luma_only = decoding.colour() == DecodeOptions::Colour::nfiq2 && jpeg.out_color_space == JCS_RGB;
  if (luma_only) jpeg.out_color_space = JCS_GRAYSCALE;
  Canvas canvas(decoding, jpeg.image_width, jpeg.image_height,
                {.channels = jpeg.out_color_space == JCS_GRAYSCALE ? 1 : 3});
  jpeg_start_decompress(&jpeg);
  std::vector<std::uint8_t> row(std::size_t{jpeg.output_width} * jpeg.output_components);
  for (int y = 0; y < static_cast<int>(jpeg.output_height); ++y) {
    JSAMPROW samples = row.data();
    jpeg_read_scanlines(&jpeg, &samples, 1);
    if (jpeg.out_color_space == JCS_CMYK) cmyk_to_rgb(row, jpeg.saw_Adobe_marker != 0);
    canvas.set_row(y, samples);
  }
  canvas.finish(capture);
}

/// Bytes a pixel that libjpeg holds while it gathers the scans of a progressive file.
double coefficient_bytes(Decompressor& jpeg) {
  if (jpeg_has_multiple_scans(&jpeg) == 0) return 0;
  double blocks = 0;
  for (const auto& c : std::span(jpeg.comp_info, jpeg.num_components)) blocks += c.h_samp_factor * c.v_samp_factor;
  return sizeof(JCOEF) * blocks / (jpeg.max_h_samp_factor * jpeg.max_v_samp_factor);
}

}  // namespace

void read_jpeg(Bytes file, Decoding& decoding, Capture& capture) {
  Decompressor jpeg(file);
  jpeg_mem_src(&jpeg, file.data(), file.size());
  jpeg_save_markers(&jpeg, kExifMarker, 0xFFFF);
  jpeg_read_header(&jpeg, TRUE);
  decoding.admit(jpeg.image_width, jpeg.image_height, coefficient_bytes(jpeg));

  if (jpeg.saw_JFIF_marker != 0) {
    capture.origin.density = {1.0 * jpeg.X_density, 1.0 * jpeg.Y_density, jfif_unit(jpeg.density_unit)};
  }
  for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
    const Bytes data(marker->data, marker->data_length);
    if (data.size() > 6 && as_text(data).starts_with("Exif")) {
      apply_exif(data.subspan(6), capture);
      break;
    }
  }

  if (decoding.colour() == DecodeOptions::Colour::cheapest && fits_i420(jpeg)) {
    capture.image = read_i420(jpeg, decoding);
  } else {
    read_rows(jpeg, decoding, capture);
  }
  capture.origin.channels = jpeg.num_components;
  jpeg.check_all_scans_came();
  jpeg_finish_decompress(&jpeg);
}

}  // namespace ridgeq::codecs

std::vector<std::uint8_t> ridgeq::encode_jpeg(const ImageView& image, int quality) {
  const bool grey = image.format == PixelFormat::grey;
  if (!grey && image.format != PixelFormat::rgb)
    throw Error("encode_jpeg takes grey or RGB pixels; convert them first");
  codecs::Compressor jpeg;
  jpeg.image_width = image.width;
  jpeg.image_height = image.height;
  jpeg.input_components = grey ? 1 : 3;
  jpeg.in_color_space = grey ? JCS_GRAYSCALE : JCS_RGB;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  jpeg_start_compress(&jpeg, TRUE);
  for (int y = 0; y < image.height; ++y) {
    auto* row = const_cast<std::uint8_t*>(image.planes[0].data + y * image.planes[0].stride);
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  return {jpeg.bytes, jpeg.bytes + jpeg.size};
}
