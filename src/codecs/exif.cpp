#include <libexif/exif-data.h>

#include <memory>

#include "codecs/bytes.hpp"
#include "codecs/formats.hpp"

namespace ridgeq::codecs {

void apply_exif(Bytes exif, Capture& capture) {
  ByteWriter block;
  block.append(std::string_view("Exif\0\0", 6));
  block.append(exif);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(block.bytes.data(), block.bytes.size()), exif_data_unref);
  if (!data) return;

  const ExifByteOrder order = exif_data_get_byte_order(data.get());
  const auto number = [&](ExifTag tag, double otherwise) -> double {
    const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], tag);
    if (entry == nullptr || entry->size < exif_format_get_size(entry->format)) return otherwise;
    if (entry->format == EXIF_FORMAT_SHORT) return exif_get_short(entry->data, order);
    if (entry->format == EXIF_FORMAT_LONG) return exif_get_long(entry->data, order);
    if (entry->format != EXIF_FORMAT_RATIONAL) return otherwise;
    const ExifRational ratio = exif_get_rational(entry->data, order);
    return ratio.denominator == 0 ? otherwise : static_cast<double>(ratio.numerator) / ratio.denominator;
  };

  const double orientation = number(EXIF_TAG_ORIENTATION, 1);
  if (orientation >= 1 && orientation <= 8) capture.orientation = static_cast<Orientation>(orientation);

  const Density density{number(EXIF_TAG_X_RESOLUTION, 0), number(EXIF_TAG_Y_RESOLUTION, 0),
                        tiff_unit(number(EXIF_TAG_RESOLUTION_UNIT, 2))};
  if (!capture.origin.density.known_ppi() && density.known_ppi()) capture.origin.density = density;
}

}  // namespace ridgeq::codecs
