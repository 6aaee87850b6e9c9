#include "model/predictor.hpp"

#include <fmt/core.h>

#include "io/text.hpp"
#include "model/fields.hpp"
#include "model/forest.hpp"
#include "model/linear.hpp"
#include "model/network.hpp"
#include "model/support_vectors.hpp"

namespace ridgeq::model {
namespace {

struct Kind {
  std::string_view tag;
  /// Must call damaged() for any parameters with which predicting would be unsafe.
  Predictor (*read)(FieldReader& parameters, std::size_t measures);
};

// Files must open in every later release: a kind's layout never changes, and a new layout gets a new tag.
constexpr Kind kKinds[] = {
    {kForestKind, read_forest},
    {kLinearKind, read_linear},
    {kNetworkKind, read_network},
    {kSupportVectorKind, read_support_vectors},
};

}  // namespace

Predictor read_predictor(const ModelFile& file) {
  for (const Kind& kind : kKinds) {
    if (kind.tag != file.kind) continue;
    FieldReader parameters(file.parameters);
    Predictor predictor = kind.read(parameters, file.measures.size());
    if (!parameters.rest().empty()) damaged("bytes follow its parameters");
    return predictor;
  }
  if (file.kind == "segmenter") throw Error("this model gives masks, not scores; give it to `ridgeq segment --model`");
  throw Error(fmt::format("the model is of the kind \"{}\", which this ridgeq does not know; update ridgeq",
                          io::printable(file.kind.substr(0, 40))));
}

}  // namespace ridgeq::model
