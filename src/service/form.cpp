#include "service/form.hpp"

#include <fmt/core.h>

#include <memory>

#include "io/text.hpp"

namespace ridgeq::service {
namespace {

constexpr std::size_t kMostParts = 100;
constexpr std::size_t kBufferBytes = 64 << 10;

struct FormPart {
  std::string name;
  std::optional<std::string> file_name;
  std::vector<std::uint8_t> bytes{};
};

MHD_Result add_piece(void* into, MHD_ValueKind, const char* key, const char* file_name, const char*, const char*,
                     const char* piece, std::uint64_t offset, std::size_t size) try {
  auto& parts = *static_cast<std::vector<FormPart>*>(into);
  const FormPart named{key != nullptr ? key : "",
                       file_name != nullptr ? std::optional<std::string>(file_name) : std::nullopt};
  // A part's first piece may be empty, and its second then starts at 0 too.
  const bool goes_on = offset > 0 || (!parts.empty() && parts.back().bytes.empty() && parts.back().name == named.name &&
                                      parts.back().file_name == named.file_name);
  if (!goes_on) parts.push_back(named);
  if (parts.empty() || parts.size() > kMostParts) return MHD_NO;
  parts.back().bytes.insert(parts.back().bytes.end(), piece, piece + size);
  return MHD_YES;
} catch (const std::bad_alloc&) {
  return MHD_NO;
}

}  // namespace

bool sends_form(MHD_Connection* connection) {
  const std::string type = lower_case(header_of(connection, MHD_HTTP_HEADER_CONTENT_TYPE));
  return type.starts_with(MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA) && type.find("boundary=") != std::string::npos;
}

Form read_form(MHD_Connection* connection, Bytes body) {
  std::vector<FormPart> parts;
  MHD_PostProcessor* processor = MHD(create_post_processor)(connection, kBufferBytes, add_piece, &parts);
  const auto* text = reinterpret_cast<const char*>(body.data());
  const bool taken = processor != nullptr && MHD(post_process)(processor, text, body.size()) == MHD_YES;
  const bool ended = processor != nullptr && MHD(destroy_post_processor)(processor) == MHD_YES;
  if (parts.size() > kMostParts) throw Error(fmt::format("the form has over {} parts; send fewer", kMostParts));
  if (!taken || !ended) throw Error("the form is malformed or cut off; send it again, or the file's bytes as the body");

  Form form;
  for (FormPart& part : parts) {
    if (!part.file_name) {
      // A page's form also sends the fields that were left empty.
      if (!part.bytes.empty()) form.parameters.emplace(part.name, std::string(part.bytes.begin(), part.bytes.end()));
    } else if (!part.file_name->empty() || !part.bytes.empty()) {
      form.files.push_back({std::move(*part.file_name), std::move(part.bytes)});
    }
  }
  if (form.files.empty()) throw Error("the form holds no file; send one, as with curl -F file=@finger.jpg");
  return form;
}

}  // namespace ridgeq::service
