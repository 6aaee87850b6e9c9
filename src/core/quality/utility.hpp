#pragma once

#include "core/model/family.hpp"

namespace ridgeq::quality {

/// What a print offers a matcher: see docs/methods/utility.md.
extern const measures::Family kFamily;

/// What the models of release 0.1.0 name. It has that release's rating of minutiae.
extern const measures::Family kFirstEdition;

}  // namespace ridgeq::quality
