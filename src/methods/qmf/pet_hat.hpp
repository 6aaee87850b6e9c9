#pragma once

#include "methods/qmf/spectra.hpp"

namespace ridgeq::measures::qmf {

/// The patches' mean RMS response, in grey levels, to the Pet Hat wavelet at the scale of ridges.
double pet_hat(const Spectra& spectra);

}  // namespace ridgeq::measures::qmf
