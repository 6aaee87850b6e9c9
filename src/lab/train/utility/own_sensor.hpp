#pragma once

#include "lab/train/recipe.hpp"

namespace ridgeq::train {

/// Moves the shipped default towards how the user's own captures match, and judges that on fingers held out.
Trained fit_own_sensor(const Options& options);

}  // namespace ridgeq::train
