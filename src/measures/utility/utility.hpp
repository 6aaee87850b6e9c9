#pragma once

#include "measures/family.hpp"

namespace ridgeq::measures::utility {

/// What a print offers a matcher: see docs/methods/utility.md.
extern const Family kFamily;

}  // namespace ridgeq::measures::utility
