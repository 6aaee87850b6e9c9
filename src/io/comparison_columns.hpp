#pragma once

#include "io/table.hpp"

namespace ridgeq::io {

// What tables of comparisons call their columns.
inline const ColumnNames kProbeColumn = {"probe", "query"};
inline const ColumnNames kReferenceColumn = {"reference", "gallery"};
inline const ColumnNames kMatedColumn = {"mated", "genuine"};

}  // namespace ridgeq::io
