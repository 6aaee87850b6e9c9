#pragma once

#include <string>
#include <vector>

#include "io/listing.hpp"

namespace ridgeq::dataset {

/// As all_files(), but without the masks and ground truth that lie among a set's captures. Adds a note if there are
/// any.
std::vector<std::string> list_captures(const Inputs& inputs, int threads, std::vector<std::string>& notes);

}  // namespace ridgeq::dataset
