#include "core/model/model_file.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "core/base/text.hpp"
#include "core/model/fields.hpp"

namespace ridgeq::model {
namespace {

constexpr std::array<std::uint8_t, 8> kSignature = {0x89, 'R', 'Q', 'M', '\r', '\n', 0x1A, '\n'};

constexpr std::uint8_t kNoThreshold = 255;
constexpr std::size_t kLongestVersion = 64;

std::string version_of(const ModelFile& model) {
  if (!model.label.version.empty()) return model.label.version;
  std::array<char, 16> version{};
  std::snprintf(version.data(), version.size(), "crc-%08x", unsigned{checksum(model.parameters)});
  return version.data();
}

void write_model(const ModelFile& model, FieldWriter& fields) {
  fields.list(model.name);
  fields.list(model.description);
  fields.number(static_cast<std::uint32_t>(model.measures.size()));
  for (const MeasureName& measure : model.measures) {
    fields.list(measure.family);
    fields.list(measure.edition);
    fields.list(measure.name);
  }
  fields.list(model.kind);
  fields.list(model.parameters);
  fields.number(static_cast<std::uint8_t>(model.label.input ? static_cast<int>(*model.label.input) + 1 : 0));
  fields.list(version_of(model));
  fields.number(static_cast<std::uint8_t>(model.label.threshold.value_or(kNoThreshold)));
  fields.number(static_cast<std::uint8_t>(model.label.preparation.value_or(Preparation::learned)));
}

ModelLabel read_label(FieldReader& fields) {
  ModelLabel label;
  const auto input = fields.number<std::uint8_t>();
  label.version = fields.text();
  const auto threshold = fields.number<std::uint8_t>();
  if (input > 2 || label.version.size() > kLongestVersion || (threshold > 100 && threshold != kNoThreshold))
    damaged("its input, version or threshold is out of range");
  label.preparation = static_cast<Preparation>(fields.number<std::uint8_t>());
  if (label.preparation > Preparation::mclfiq) throw Error("the model names an unknown preparation; update ridgeq");
  if (input != 0) label.input = static_cast<Input>(input - 1);
  if (threshold != kNoThreshold) label.threshold = threshold;
  return label;
}

ModelFile read_model(FieldReader& fields, std::uint32_t format) {
  ModelFile model;
  model.name = fields.text();
  model.description = fields.text();
  const auto count = fields.number<std::uint32_t>();
  if (count > kMaxMeasures) damaged(concat("it names more than ", kMaxMeasures, " measures"));
  for (std::uint32_t i = 0; i < count; ++i) model.measures.push_back({fields.text(), fields.text(), fields.text()});
  model.kind = fields.text();
  model.parameters = fields.list<std::uint8_t>();
  model.label = format == 1 ? label_of_format_1(model) : read_label(fields);
  model.label.version = version_of(model);
  return model;
}

}  // namespace

void check_edition(std::string_view asked, std::string_view known) {
  if (asked.empty() || asked == known) return;
  throw Error(concat("the model was trained on the measures of edition ", printable(known), ", not ", printable(asked),
                     "; leave the edition out"));
}

void check_edition(std::string_view asked, const std::vector<MeasureName>& measures) {
  for (const MeasureName& measure : measures) {
    if (measure.family == "iso") check_edition(asked, measure.edition);
  }
}

void check(const ModelLabel& label) {
  if (label.version.size() > kLongestVersion)
    throw Error(concat("give a model's version in at most ", kLongestVersion, " bytes"));
  if (label.threshold && (*label.threshold < 0 || *label.threshold > 100))
    throw Error("give a threshold from 0 to 100");
}

void relabel(ModelFile& file, const ModelLabel& label) {
  check(label);
  if (label.input) file.label.input = label.input;
  if (!label.version.empty()) file.label.version = label.version;
  if (label.threshold) file.label.threshold = label.threshold;
  if (label.preparation) file.label.preparation = label.preparation;
}

void damaged(std::string_view why) {
  throw Error(concat("the model file is damaged (", why, "); copy or make it again"));
}

bool is_model_file(Bytes start) {
  // Half of the signature tells; a copy made as text changes the rest, and should be reported as damage.
  return start.size() >= 4 && std::equal(kSignature.begin(), kSignature.begin() + 4, start.begin());
}

std::vector<std::uint8_t> write_model_file(std::span<const ModelFile> models) {
  FieldWriter body;
  body.number(kFormatVersion);
  body.number(static_cast<std::uint32_t>(models.size()));
  for (const ModelFile& model : models) write_model(model, body);

  FieldWriter head;
  for (const std::uint8_t byte : kSignature) head.number(byte);
  head.number(checksum(body.bytes));
  body.bytes.insert(body.bytes.begin(), head.bytes.begin(), head.bytes.end());
  return std::move(body.bytes);
}

std::vector<ModelFile> read_models(Bytes bytes) {
  if (!is_model_file(bytes))
    throw Error("this is not a ridgeq model file; `ridgeq train` and `ridgeq convert` make them");
  if (bytes.size() > kMaxModelBytes) {
    throw Error(
        concat("the model file is larger than the limit of ", kMaxModelBytes >> 20, " MiB; train a smaller model"));
  }
  FieldReader fields(bytes);
  if (fields.number<std::array<std::uint8_t, 8>>() != kSignature) damaged("it seems to have been copied as text");
  const auto stated_checksum = fields.number<std::uint32_t>();
  if (stated_checksum != checksum(fields.rest())) damaged("its checksum is wrong");
  const auto version = fields.number<std::uint32_t>();
  if (version == 0) damaged("it has no format version");
  if (version > kFormatVersion) {
    throw Error(concat("the model file has format ", version, ", and this ridgeq reads up to ", kFormatVersion,
                       "; update ridgeq"));
  }

  const std::uint32_t count = version == 1 ? 1 : fields.number<std::uint32_t>();
  if (count != 1 && count != 2) damaged("it holds neither one model nor two");
  std::vector<ModelFile> models;
  while (models.size() < count) models.push_back(read_model(fields, version));
  if (count == 2 && (models[0].label.input != Input::photo || models[1].label.input != Input::print))
    damaged("its two models are not for photos and for prints");
  if (!fields.rest().empty()) damaged("bytes follow its end");
  return models;
}

}  // namespace ridgeq::model
