#pragma once

#include "core/contact/scan.hpp"

namespace ridgeq::contact {

/// For a scan that states none: 500 ppi, unless the ridges clearly say 250, 1000 or 2000.
Resolution infer_resolution(GreyView grey);

/// Whether the ridges would be wider or finer than any finger's at `ppi`, or so odd that 500 ppi is far likelier.
bool ridges_contradict(GreyView grey, double ppi);

}  // namespace ridgeq::contact
