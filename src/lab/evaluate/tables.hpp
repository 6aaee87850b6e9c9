#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lab/page/table.hpp"
#include "ridgeq/lab/evaluate.hpp"

namespace ridgeq::evaluate {

/// People get short names, and programs the paths that they gave.
enum class Reader : std::uint8_t { person, program };

/// One of table_names(). Throws Error for another name.
page::Table table_of(const Evaluation& evaluation, const std::string& name, Reader reader);

}  // namespace ridgeq::evaluate
