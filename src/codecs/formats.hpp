#pragma once

#include "codecs/decoding.hpp"

namespace ridgeq::codecs {

// Each reader sets the capture's image, orientation and origin, or throws Failure.
void read_png(Bytes file, Decoding& decoding, Capture& capture);
void read_jpeg(Bytes file, Decoding& decoding, Capture& capture);
void read_lossless_jpeg(Bytes file, Decoding& decoding, Capture& capture);
void read_jpeg2000(Bytes file, Decoding& decoding, Capture& capture);
void read_wsq(Bytes file, Decoding& decoding, Capture& capture);
void read_bmp(Bytes file, Decoding& decoding, Capture& capture);
void read_pnm(Bytes file, Decoding& decoding, Capture& capture);
void read_heic(Bytes file, Decoding& decoding, Capture& capture);
void read_webp(Bytes file, Decoding& decoding, Capture& capture);
void read_gif(Bytes file, Decoding& decoding, Capture& capture);
void read_raw(Bytes file, int width, int height, Decoding& decoding, Capture& capture);

/// Picks one of the readers above by the file's content. Returns false if none fits.
bool read_image(Bytes file, Decoding& decoding, Capture& capture);

/// Gives a result for each page, and throws Failure where it cannot find the next.
void read_tiff(Bytes file, Decoding& decoding, const ImageSink& take);

/// Throws a Failure that names the file's format, if it is one that users bring but that is not read.
void refuse_other_formats(Bytes file);

bool is_lossless_jpeg(Bytes file);
bool is_bmp(Bytes file);
bool is_pnm(Bytes file);
bool is_heic(Bytes file);
bool is_webp(Bytes file);

/// Takes the orientation, and the resolution unless one is known, from EXIF data that start at their TIFF header.
void apply_exif(Bytes exif, Capture& capture);

/// The unit of TIFF's and EXIF's ResolutionUnit.
inline Density::Unit tiff_unit(double code) {
  return code == 2 ? Density::Unit::inch : code == 3 ? Density::Unit::centimetre : Density::Unit::unitless;
}

/// The unit of JFIF's density and of a record's scale.
inline Density::Unit jfif_unit(std::int64_t code) { return tiff_unit(static_cast<double>(code) + 1); }

}  // namespace ridgeq::codecs
