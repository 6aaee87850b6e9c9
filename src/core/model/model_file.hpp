#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/checksum.hpp"
#include "ridgeq/model.hpp"

namespace ridgeq::model {

inline constexpr std::uint32_t kFormatVersion = 2;
inline constexpr std::size_t kMaxModelBytes = std::size_t{64} << 20;
inline constexpr std::size_t kMaxMeasures = 1000;

/// One model of a compact model file. docs/model-files.md gives its layout.
struct ModelFile {
  std::string name;
  std::string description;
  std::vector<MeasureName> measures;
  std::string kind;                      ///< The predictor's tag, one of those in predictor.cpp.
  std::vector<std::uint8_t> parameters;  ///< The predictor's own fields.
  ModelLabel label{};                    ///< Without a version, it gets one from its parameters when it is written.
};

bool is_model_file(Bytes start);

/// Throws Error for a version or threshold that makes no sense.
void check(const ModelLabel& label);

/// Takes the members of `label` that are not empty.
void relabel(ModelFile& file, const ModelLabel& label);

/// Of one model, or of one for photos and then one for prints.
std::vector<std::uint8_t> write_model_file(std::span<const ModelFile> models);
inline std::vector<std::uint8_t> write_model_file(const ModelFile& model) { return write_model_file({&model, 1}); }

/// Throws Error for a file that is damaged, too large, or of a later format.
std::vector<ModelFile> read_models(Bytes bytes);
/// The first of those.
inline ModelFile read_model_file(Bytes bytes) { return std::move(read_models(bytes).front()); }

/// Throws Error if an edition of the ISO measures was asked for, and the model is known to have another.
void check_edition(std::string_view asked, std::string_view known);
void check_edition(std::string_view asked, const std::vector<MeasureName>& measures);

/// What release 0.1.0 documented for `default`, and for the models fitted from that.
int first_threshold(Input input);

/// What a model of format 1, which has no label, is known to be from its other fields.
ModelLabel label_of_format_1(const ModelFile& model);

}  // namespace ridgeq::model
