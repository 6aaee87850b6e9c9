#pragma once

#include "methods/qmf/spectra.hpp"

namespace ridgeq::measures::qmf {

inline constexpr int kGaborOrientations = 16;

/// The bank of 2, 4, 8 or 16 scales, from a period of 18 pixels to one of 5. Within a scale, the waves' direction turns
/// from +x towards +y.
const FilterBank& gabor_bank(int scales);

/// The strongest filter's share of the bank's energy, averaged over the patches. Clear ridges excite few filters.
double gabor_dominance(const Spectra& spectra, int scales);

}  // namespace ridgeq::measures::qmf
