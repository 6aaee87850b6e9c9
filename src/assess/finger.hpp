#pragma once

#include <variant>
#include <vector>

#include "core/contact/scan.hpp"
#include "core/contactless/prepare/prepare.hpp"
#include "ridgeq/assess.hpp"

namespace ridgeq::pipeline {

/// An image, and what its file says about it.
struct Source {
  explicit Source(const ImageView& image) : image(image) {}
  explicit Source(const Capture& capture) : image(capture.view()), capture(&capture) {}

  ImageView image;
  const Capture* capture = nullptr;  ///< Null for a bare frame.
};

struct Photographed {
  ImageView photo;
  locate::Fingertip fingertip;
  prepare::FingertipPrint prepared;
};

/// One finger of a capture, as a print at 500 ppi.
struct FoundFinger {
  std::optional<Photographed> photographed;  ///< Else it is `scanned`.
  contact::ScannedFinger scanned;
  Assessment assessment;  ///< All that is known before the print is measured.

  [[nodiscard]] GreyView print() const { return photographed ? photographed->prepared.print : scanned.print; }

  [[nodiscard]] measures::Sample sample() const {
    return photographed ? sample_of(photographed->prepared) : measures::Sample(scanned.print);
  }

  /// From the print's pixels to the upright input's.
  [[nodiscard]] Vector to_input(Vector pixel) const {
    return photographed ? photographed->prepared.to_photo(pixel) : scanned.to_input(pixel);
  }
};

/// The caller's word, else the format's, else what the picture looks like.
Input kind_of_input(const Source& source, const AssessOptions& options);

/// Finds a photo's fingertips, and makes their prints.
std::vector<FoundFinger> fingers_of_photo(const Source& source, const AssessOptions& options);

/// Resamples a scanner's print, and splits a slap unless `keep_whole`. Empty only past contact::kMaxScanPixels.
std::vector<FoundFinger> fingers_of_print(const Source& source, const AssessOptions& options, bool keep_whole = false);

/// Gives fingers, in order across the hand, the ISO positions that the options imply.
void name_fingers(std::vector<FoundFinger>& fingers, bool mirrored, const AssessOptions& options);

/// Gives a photo's fingers their codes and `retake` if they are of the wrong hand or number, or show their nails.
void check_fingers(std::vector<FoundFinger>& fingers, bool mirrored, const AssessOptions& options);

}  // namespace ridgeq::pipeline
