#include "core/model/predictor.hpp"

#include "core/base/text.hpp"
#include "core/model/calibrated_network.hpp"
#include "core/model/fields.hpp"
#include "core/model/forest.hpp"
#include "core/model/linear.hpp"
#include "core/model/support_vectors.hpp"

namespace ridgeq::model {
namespace {

struct PredictorKind {
  std::string_view tag;
  /// Must call damaged() for any parameters with which predicting would be unsafe.
  Predictor (*read)(FieldReader& parameters, std::size_t measures);
};

// Files must open in every later release: a kind's layout never changes, and a new layout gets a new tag.
constexpr PredictorKind kKinds[] = {
    {kForestKind, read_forest},
    {kLinearKind, read_linear},
    {kNetworkKind, read_network},
    {kSupportVectorKind, read_support_vectors},
};

}  // namespace

Predictor read_predictor(const ModelFile& file) {
  for (const PredictorKind& kind : kKinds) {
    if (kind.tag != file.kind) continue;
    FieldReader parameters(file.parameters);
    Predictor predictor = kind.read(parameters, file.measures.size());
    if (!parameters.rest().empty()) damaged("bytes follow its parameters");
    return predictor;
  }
  if (file.kind == "segmenter") throw Error("this model gives masks, not scores; give it to `ridgeq segment --model`");
  throw Error(concat("the model is of the kind \"", printable(file.kind.substr(0, 40)),
                     "\", which this ridgeq does not know; update ridgeq"));
}

}  // namespace ridgeq::model
