#pragma once

#include "ridgeq/progress.hpp"

namespace ridgeq::cli {

/// Draws a bar on standard error if that is a terminal, and erases it when a stage ends. Elsewhere it prints a line
/// for each tenth of a stage if `log` is set, and nothing otherwise.
Progress progress_bar(bool log = false);

/// Clears the terminal's line for other output. The bar comes back by itself.
void erase_progress_bar();

}  // namespace ridgeq::cli
