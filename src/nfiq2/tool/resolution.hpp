#pragma once

#include "ridgeq/capture.hpp"

namespace ridgeq::nfiq2 {

inline constexpr int kRequiredPpi = 500;

/// What NIST's tool reports, and takes, for an image that states no resolution.
inline constexpr int kUnstatedPpi = 72;

struct StatedResolution {
  int horizontal = kUnstatedPpi;
  int vertical = kUnstatedPpi;
  bool record_disagrees = false;  ///< A Type-14 record overrules its image, which NIST's tool warns of.
};

StatedResolution resolution_of(const Origin& origin);

/// A grey print at 500 ppi both ways. Throws as resample() does.
Image to_required_ppi(const ImageView& print, const StatedResolution& resolution);

}  // namespace ridgeq::nfiq2
