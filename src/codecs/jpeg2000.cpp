#include <openjpeg.h>

#include <cmath>
#include <memory>

#include "codecs/boxes.hpp"
#include "codecs/canvas.hpp"
#include "codecs/formats.hpp"

namespace ridgeq::codecs {
namespace {

/// OpenJPEG skips the resolution boxes. That of the capture goes before that for display.
Density density_of(Bytes file) {
  const Bytes boxes = find_box(find_box(file, "jp2h"), "res ");
  for (const std::string_view type : {"resc", "resd"}) {
    ByteReader box(find_box(boxes, type));
    if (box.rest().size() != 10) continue;
    std::array<double, 2> y_x{};
    for (double& ratio : y_x) {
      const double numerator = box.u16();
      ratio = numerator / std::max<int>(box.u16(), 1);
    }
    for (double& ratio : y_x) ratio *= std::pow(10.0, static_cast<std::int8_t>(box.u8()));
    return {y_x[1], y_x[0], Density::Unit::metre};
  }
  return {};
}

struct ByteSource {
  Bytes file;
  std::size_t position = 0;
};

using Stream = std::unique_ptr<opj_stream_t, decltype(&opj_stream_destroy)>;

Stream open_stream(ByteSource& source) {
  Stream stream(opj_stream_create(1 << 16, OPJ_TRUE), opj_stream_destroy);
  if (!stream) throw std::bad_alloc();
  opj_stream_set_user_data(stream.get(), &source, nullptr);
  opj_stream_set_user_data_length(stream.get(), source.file.size());
  opj_stream_set_read_function(stream.get(), [](void* out, OPJ_SIZE_T wanted, void* user) {
    auto& [file, position] = *static_cast<ByteSource*>(user);
    if (position >= file.size()) return static_cast<OPJ_SIZE_T>(-1);
    const std::size_t count = std::min(wanted, file.size() - position);
    std::copy_n(&file[position], count, static_cast<std::uint8_t*>(out));
    position += count;
    return count;
  });
  opj_stream_set_skip_function(stream.get(), [](OPJ_OFF_T count, void* user) {
    static_cast<ByteSource*>(user)->position += count;
    return count;
  });
  opj_stream_set_seek_function(stream.get(), [](OPJ_OFF_T position, void* user) -> OPJ_BOOL {
    static_cast<ByteSource*>(user)->position = position;
    return OPJ_TRUE;
  });
  return stream;
}

void ycc_to_rgb(std::span<std::uint16_t> row, int channels, int maximum) {
  const int middle = (maximum + 1) / 2;
  for (std::size_t i = 0; i < row.size(); i += channels) {
    const double luma = row[i];
    const int blue = row[i + 1] - middle;
    const int red = row[i + 2] - middle;
    const std::array rgb{luma + 1.402 * red, luma - 0.344136 * blue - 0.714136 * red, luma + 1.772 * blue};
    for (int c = 0; c < 3; ++c) row[i + c] = std::clamp<long>(std::lrint(rgb[c]), 0, maximum);
  }
}

void convert(const opj_image_t& image, Decoding& decoding, Capture& capture) {
  const std::span components(image.comps, image.numcomps);
  const opj_image_comp_t& first = components.front();
  if (components.size() > 4 || image.color_space == OPJ_CLRSPC_CMYK || image.color_space == OPJ_CLRSPC_EYCC) {
    unsupported("JPEG 2000 that is neither grey nor RGB");
  }
  for (const opj_image_comp_t& component : components) {
    require(component.data != nullptr && component.w > 0 && component.h > 0, "an empty channel");
    if (component.prec > 16 || component.prec != first.prec) unsupported("JPEG 2000 of this depth");
  }
  const auto channels = static_cast<int>(components.size());
  const int maximum = (1 << first.prec) - 1;
  const bool ycc = channels >= 3 && (image.color_space == OPJ_CLRSPC_SYCC || components[1].dx != first.dx);
  Canvas canvas(decoding, first.w, first.h, {channels, maximum});
  std::vector<std::uint16_t> row(components.size() * first.w);
  for (std::size_t y = 0; y < first.h; ++y) {
    for (int c = 0; c < channels; ++c) {
      const opj_image_comp_t& component = components[c];
      const OPJ_INT32* in = component.data + y * component.h / first.h * component.w;
      const int offset = component.sgnd != 0 ? (maximum + 1) / 2 : 0;
      for (std::size_t x = 0; x < first.w; ++x) {
        row[x * channels + c] = in[component.w == first.w ? x : x * component.w / first.w] + offset;
      }
    }
    if (ycc) ycc_to_rgb(row, channels, maximum);
    canvas.set_row(static_cast<int>(y), row.data());
  }
  canvas.finish(capture);
}

}  // namespace

void read_jpeg2000(Bytes file, Decoding& decoding, Capture& capture) {
  const bool bare_codestream = file[0] == 0xFF;
  if (!bare_codestream) capture.origin.density = density_of(file);
  // OpenJPEG leaves missing tiles black. The end marker cannot occur in coded data.
  if (as_text(file).rfind("\xFF\xD9") == std::string_view::npos) cut_off();

  ByteSource source{file};
  const Stream stream = open_stream(source);
  const std::unique_ptr<opj_codec_t, decltype(&opj_destroy_codec)> codec(
      opj_create_decompress(bare_codestream ? OPJ_CODEC_J2K : OPJ_CODEC_JP2), opj_destroy_codec);
  std::string error;
  opj_set_error_handler(
      codec.get(),
      [](const char* message, void* user) {
        auto& first = *static_cast<std::string*>(user);
        if (first.empty()) first.assign(message, std::string_view(message).find_last_not_of("\n .") + 1);
      },
      &error);
  const auto check = [&](OPJ_BOOL succeeded) {
    if (succeeded == OPJ_FALSE || !error.empty()) corrupt(error.empty() ? "not valid JPEG 2000" : error);
  };

  opj_dparameters_t parameters;
  opj_set_default_decoder_parameters(&parameters);
  check(opj_setup_decoder(codec.get(), &parameters));
  opj_image_t* header = nullptr;
  const OPJ_BOOL has_header = opj_read_header(stream.get(), codec.get(), &header);
  const std::unique_ptr<opj_image_t, decltype(&opj_image_destroy)> image(header, opj_image_destroy);
  check(has_header);
  decoding.admit(image->x1 - image->x0, image->y1 - image->y0, 5.0 * image->numcomps);
  check(opj_decode(codec.get(), stream.get(), image.get()));
  check(opj_end_decompress(codec.get(), stream.get()));
  convert(*image, decoding, capture);
}

}  // namespace ridgeq::codecs
