#pragma once

#include <string>
#include <string_view>

#include "core/model/model_file.hpp"

namespace ridgeq::model {

// NFIQ 2's models. `edition` is the user's word on which ISO measures one was trained on, and may be empty.

/// From the path and the content of an information file, which names the forest and its hash.
ModelFile read_nist_model(const std::string& path, Bytes information, std::string_view edition);

bool is_nist_information(Bytes file);

/// Whether `path` is a forest itself, in OpenCV's YAML.
bool is_nist_forest(const std::string& path);
ModelFile read_nist_forest(const std::string& path, std::string_view edition);

}  // namespace ridgeq::model
