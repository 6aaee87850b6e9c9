#include "model/model_file.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>
#include <array>

#include "model/fields.hpp"

namespace ridgeq::model {
namespace {

constexpr std::array<std::uint8_t, 8> kSignature = {0x89, 'R', 'Q', 'M', '\r', '\n', 0x1A, '\n'};

std::uint32_t checksum(Bytes bytes) { return libdeflate_crc32(0, bytes.data(), bytes.size()); }

}  // namespace

void damaged(std::string_view why) {
  throw Error(fmt::format("the model file is damaged ({}); copy or make it again", why));
}

bool is_model_file(Bytes start) {
  // Half of the signature tells; a copy made as text changes the rest, and should be reported as damage.
  return start.size() >= 4 && std::equal(kSignature.begin(), kSignature.begin() + 4, start.begin());
}

std::vector<std::uint8_t> write_model_file(const ModelFile& file) {
  FieldWriter body;
  body.number(kFormatVersion);
  body.list(file.name);
  body.list(file.description);
  body.number(static_cast<std::uint32_t>(file.measures.size()));
  for (const MeasureName& measure : file.measures) {
    body.list(measure.family);
    body.list(measure.edition);
    body.list(measure.name);
  }
  body.list(file.kind);
  body.list(file.parameters);

  FieldWriter head;
  for (const std::uint8_t byte : kSignature) head.number(byte);
  head.number(checksum(body.bytes));
  body.bytes.insert(body.bytes.begin(), head.bytes.begin(), head.bytes.end());
  return std::move(body.bytes);
}

ModelFile read_model_file(Bytes bytes) {
  if (!is_model_file(bytes))
    throw Error("this is not a ridgeq model file; `ridgeq train` and `ridgeq convert` make them");
  if (bytes.size() > kMaxModelBytes) {
    throw Error(
        fmt::format("the model file is larger than the limit of {} MiB; train a smaller model", kMaxModelBytes >> 20));
  }
  FieldReader fields(bytes);
  if (fields.number<std::array<std::uint8_t, 8>>() != kSignature) damaged("it seems to have been copied as text");
  const auto stated_checksum = fields.number<std::uint32_t>();
  if (stated_checksum != checksum(fields.rest())) damaged("its checksum is wrong");
  const auto version = fields.number<std::uint32_t>();
  if (version == 0) damaged("it has no format version");
  if (version > kFormatVersion) {
    throw Error(fmt::format("the model file has format {}, and this ridgeq reads up to {}; update ridgeq", version,
                            kFormatVersion));
  }

  ModelFile file;
  file.name = fields.text();
  file.description = fields.text();
  const auto count = fields.number<std::uint32_t>();
  if (count > kMaxMeasures) damaged(fmt::format("it names more than {} measures", kMaxMeasures));
  for (std::uint32_t i = 0; i < count; ++i) file.measures.push_back({fields.text(), fields.text(), fields.text()});
  file.kind = fields.text();
  file.parameters = fields.list<std::uint8_t>();
  if (!fields.rest().empty()) damaged("bytes follow its end");
  return file;
}

}  // namespace ridgeq::model
