// Files that users bring and that are not read. Each is named, so that nobody looks for damage in a sound file.
#include <array>

#include "codecs/bytes.hpp"
#include "codecs/formats.hpp"

namespace ridgeq::codecs {
namespace {

using namespace std::string_view_literals;

struct OtherFormat {
  std::size_t offset;
  std::string_view signature;
  std::string_view message;
};

constexpr std::string_view kArchive = "a compressed file or archive cannot be read; unpack it first";
constexpr std::string_view kJpegXl = "JPEG XL cannot be read; convert the image to PNG, as with djxl";

constexpr std::array kOtherFormats{
    OtherFormat{0, "%PDF-", "PDF cannot be read; extract its images, as with pdfimages -png"},
    OtherFormat{0, "FMR\0"sv, "this is a minutiae template, which holds no image; give it to `ridgeq template`"},
    OtherFormat{0, "FAC\0"sv, "this is a record of a face; give one of fingers"},
    OtherFormat{0, "IIR\0"sv, "this is a record of an iris; give one of fingers"},
    OtherFormat{0, "YUV4MPEG2 ", "this is Y4M video; give it to `ridgeq best`"},
    OtherFormat{0, "\xFF\x0A", kJpegXl},
    OtherFormat{4, "JXL ", kJpegXl},
    OtherFormat{0, "II\xBC", "JPEG XR cannot be read; convert the image to PNG"},
    OtherFormat{0, "8BPS", "a Photoshop file cannot be read; export the image as PNG"},
    OtherFormat{128, "DICM", "DICOM cannot be read; export the image as PNG"},
    OtherFormat{4, "ftyp", "video and image sequences cannot be read; pipe them through ffmpeg to `ridgeq best`"},
    OtherFormat{0, "PK\3\4", "a ZIP archive or an office document cannot be read; extract its images first"},
    OtherFormat{0, "\x1F\x8B\x08", kArchive},
    OtherFormat{0, "7z\xBC\xAF", kArchive},
    OtherFormat{0, "\xFD\x37zXZ", kArchive},
    OtherFormat{0, "Rar!", kArchive},
    OtherFormat{257, "ustar", kArchive},
};

}  // namespace

void refuse_other_formats(Bytes file) {
  if (file.empty()) unreadable("the file is empty; copy or export it again");
  for (const auto& [offset, signature, message] : kOtherFormats) {
    if (offset < file.size() && as_text(file).substr(offset).starts_with(signature)) unreadable(message);
  }
}

}  // namespace ridgeq::codecs
