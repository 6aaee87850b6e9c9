#include "ridgeq/model.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/model/predictor.hpp"

namespace ridgeq {

struct Model::Loaded {
  model::ModelFile file;
  model::Predictor predictor;
};

Model Model::from_memory(Bytes file) {
  std::vector<std::shared_ptr<const Loaded>> loaded;
  for (model::ModelFile& part : model::read_models(file)) {
    model::Predictor predictor = model::read_predictor(part);
    loaded.push_back(std::make_shared<const Loaded>(Loaded{std::move(part), std::move(predictor)}));
  }
  return {loaded.front(), loaded.back()};
}

Model Model::with(const ModelLabel& label) const {
  if (photos_ != prints_ && label.input) return for_input(*label.input).with(label);
  const auto relabelled = [&](const Loaded& part) {
    auto copy = std::make_shared<Loaded>(part);
    model::relabel(copy->file, label);
    return copy;
  };
  const std::shared_ptr<const Loaded> photos = relabelled(*photos_);
  return {photos, photos_ == prints_ ? photos : relabelled(*prints_)};
}

std::optional<Input> Model::input() const { return photos_ == prints_ ? photos_->file.label.input : std::nullopt; }
const std::string& Model::version() const { return photos_->file.label.version; }

std::optional<int> Model::threshold(Input input) const {
  const ModelLabel& label = (input == Input::photo ? photos_ : prints_)->file.label;
  return label.input.value_or(input) == input ? label.threshold : std::nullopt;
}

Preparation Model::preparation() const { return photos_->file.label.preparation.value_or(Preparation::learned); }

const std::string& Model::name() const { return photos_->file.name; }
const std::string& Model::description() const { return photos_->file.description; }
const std::vector<MeasureName>& Model::measures() const { return photos_->file.measures; }

double Model::predict(std::span<const double> values) const {
  if (values.size() != measures().size()) {
    throw Error(concat("the model takes ", measures().size(), " measures, not ", values.size(),
                       "; give one value for each of measures()"));
  }
  return photos_->predictor(values);
}

int Model::score(std::span<const double> values) const {
  const double rounded = std::floor(predict(values) + 0.5);
  return rounded > 0 ? static_cast<int>(std::min(rounded, 100.0)) : 0;  // Not a number gives 0.
}

std::vector<std::uint8_t> Model::to_bytes() const {
  return photos_ == prints_ ? write_model_file(photos_->file)
                            : write_model_file(std::array{photos_->file, prints_->file});
}

}  // namespace ridgeq
