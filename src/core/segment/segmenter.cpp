#include "ridgeq/segmenter.hpp"

#include <bit>
#include <cmath>

#include "core/base/embedded.hpp"
#include "core/model/fields.hpp"
#include "core/model/model_file.hpp"

#include "core/base/text.hpp"
#include "core/segment/context.hpp"
#include "core/segment/weights.hpp"

RIDGEQ_EMBEDDED(segmenter)

namespace ridgeq {
namespace {

template <typename Numbers>
using Floats = std::array<float, sizeof(Numbers) / sizeof(float)>;

template <typename Numbers>
Numbers read_floats(model::FieldReader& fields) {
  const std::vector<float> listed = fields.list<float>();
  Floats<Numbers> floats;
  if (listed.size() != floats.size()) model::damaged("a list of weights has the wrong length");
  if (!std::ranges::all_of(listed, [](float weight) { return std::abs(weight) < 1e6F; })) {
    model::damaged("a weight is out of range");
  }
  std::ranges::copy(listed, floats.begin());
  return std::bit_cast<Numbers>(floats);
}

/// A network trusts its file's shapes, so only those of the one architecture pass.
nn::Network read_context(Bytes file) {
  model::FieldReader fields(file);
  fields.number<std::uint64_t>();  // The signature.
  for (const nn::Layer::Shape& shape : segment::kContextLayers) {
    using Numbers = std::array<std::int16_t, sizeof shape / sizeof(std::int16_t)>;
    if (fields.number<Numbers>() != std::bit_cast<Numbers>(shape)) model::damaged("a layer has the wrong shape");
    const std::size_t bytes = std::size_t{2} * shape.weights_size().area();
    if (bytes > fields.rest().size()) model::damaged("it ends too soon");
    fields = model::FieldReader(fields.rest().subspan(bytes));
  }
  if (!fields.rest().empty()) model::damaged("bytes follow its network");
  return nn::Network::read(file);
}

}  // namespace

std::vector<std::uint8_t> segment::pack_weights(const Perceptron& perceptron, const Classifier& classifier,
                                                Bytes context) {
  model::FieldWriter fields;
  fields.list(std::bit_cast<Floats<Perceptron>>(perceptron));
  fields.list(std::bit_cast<Floats<Classifier>>(classifier));
  fields.list(context);
  return std::move(fields.bytes);
}

const Segmenter& Segmenter::built_in() {
  static const Segmenter kBuiltIn = from_memory(embedded::segmenter());
  return kBuiltIn;
}

Segmenter Segmenter::from_memory(Bytes file) {
  const model::ModelFile model = model::read_model_file(file);
  if (model.kind != segment::kSegmenterKind) {
    throw Error("this model gives scores, and is no segmenter; `ridgeq train --model segmenter` makes one");
  }
  model::FieldReader fields(model.parameters);
  segment::Weights weights{read_floats<segment::Perceptron>(fields), read_floats<segment::Classifier>(fields),
                           read_context(fields.list<std::uint8_t>())};
  return Segmenter(std::make_shared<const segment::Weights>(std::move(weights)));
}

}  // namespace ridgeq
