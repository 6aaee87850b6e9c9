#pragma once

#include "codecs/decoding.hpp"

namespace ridgeq::codecs {

// Each reader sets the capture's image, orientation and origin, or throws Failure.
void read_png(Bytes file, Decoding& decoding, Capture& capture);
void read_jpeg(Bytes file, Decoding& decoding, Capture& capture);

/// Takes the orientation, and the resolution unless one is known, from EXIF data that start at their TIFF header.
void apply_exif(Bytes exif, Capture& capture);

/// The unit of TIFF's and EXIF's ResolutionUnit.
inline Density::Unit tiff_unit(double code) {
  return code == 2 ? Density::Unit::inch : code == 3 ? Density::Unit::centimetre : Density::Unit::unitless;
}

/// The unit of JFIF's density and of a record's scale.
inline Density::Unit jfif_unit(std::int64_t code) { return tiff_unit(static_cast<double>(code) + 1); }

}  // namespace ridgeq::codecs
