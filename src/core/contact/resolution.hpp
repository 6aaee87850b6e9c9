#pragma once

#include "core/contact/scan.hpp"

namespace ridgeq::contact {

/// For a scan that states none: 500 ppi, unless the ridges clearly say 250, 1000 or 2000.
Resolution infer_resolution(GreyView grey);

}  // namespace ridgeq::contact
