#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ridgeq/model.hpp"

namespace ridgeq::model {

inline constexpr std::uint32_t kFormatVersion = 1;
inline constexpr std::size_t kMaxModelBytes = std::size_t{64} << 20;
inline constexpr std::size_t kMaxMeasures = 1000;

/// What a compact model file holds. docs/model-files.md gives its layout.
struct ModelFile {
  std::string name;
  std::string description;
  std::vector<MeasureName> measures;
  std::string kind;                      ///< The predictor's tag, one of those in predictor.cpp.
  std::vector<std::uint8_t> parameters;  ///< The predictor's own fields.
};

bool is_model_file(Bytes start);

std::vector<std::uint8_t> write_model_file(const ModelFile& file);

/// Throws Error for a file that is damaged, too large, or of a later format.
ModelFile read_model_file(Bytes bytes);

}  // namespace ridgeq::model
