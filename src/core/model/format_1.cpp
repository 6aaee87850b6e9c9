// Format 1 has no labels. Only release 0.1.0 wrote it, so its recipes' descriptions tell what each model is for.
#include "core/model/calibrated_network.hpp"
#include "core/model/model_file.hpp"

namespace ridgeq::model {
namespace {

// The checksums of NIST's two forests, as that release converted them.
constexpr std::uint32_t kNfiq22 = 0x7C38158E;
constexpr std::uint32_t kNfiq23 = 0x0DFFA20B;

}  // namespace

int first_threshold(Input input) { return input == Input::photo ? 55 : 38; }

ModelLabel label_of_format_1(const ModelFile& model) {
  const std::uint32_t parameters = checksum(model.parameters);
  if (parameters == kNfiq22) return {Input::print, "NFIQ 2.2", {}};
  if (parameters == kNfiq23) return {Input::print, "NFIQ 2.3", {}};

  const auto says = [&](std::string_view words) { return model.description.find(words) != std::string::npos; };
  if (model.kind == kNetworkKind && (says("synthetic photos") || says("The default for photos")))
    return {Input::photo, {}, first_threshold(Input::photo), Preparation::filtered};
  if (model.kind == kNetworkKind && (says("synthetic prints") || says("The default for prints")))
    return {Input::print, {}, first_threshold(Input::print), Preparation::filtered};
  if (says("synthetic photos, seed")) return {Input::photo, {}, {}, Preparation::filtered};
  return {{}, {}, {}, Preparation::filtered};
}

}  // namespace ridgeq::model
