// The XML patron format of ISO/IEC 19785-3, as MOSIP writes it: BIR elements, each with a header and a block in base64.
#include <expat.h>
#include <fmt/core.h>

#include <exception>
#include <memory>
#include <sstream>

#include "codecs/records/containers.hpp"
#include "io/base64.hpp"
#include "io/shared_library.hpp"
#include "io/text.hpp"

#define EXPAT(name) RIDGEQ_LOADED(expat(), XML_##name)

namespace ridgeq::codecs {
namespace {

constexpr std::size_t kDeepestNesting = 32;
constexpr std::size_t kLongestHeaderField = 1024;
constexpr std::size_t kBytesAtOnce = std::size_t{1} << 20;

const io::SharedLibrary& expat() {
  static const io::SharedLibrary library("libexpat.so.1", "XML needs Expat (libexpat1)");
  return library;
}

bool starts_like_xml(Bytes file) {
  // The zeros and the byte-order marks of UTF-8 and UTF-16 are passed over with the white space.
  const std::string_view start = as_text(file).substr(0, 256);
  const std::size_t first = start.find_first_not_of(std::string_view(" \t\r\n\0\xEF\xBB\xBF\xFE\xFF", 10));
  return first != std::string_view::npos && start[first] == '<';
}

/// From words such as "Left IndexFinger". Several fingers, as in a slap, give none.
std::optional<int> position_of_subtype(const std::string& subtype) {
  constexpr std::array<std::string_view, 5> kFingers{"thumb", "indexfinger", "middlefinger", "ringfinger",
                                                     "littlefinger"};
  std::istringstream words(lower_case(subtype));
  std::string hand, finger, more;
  words >> hand >> finger >> more;
  const auto* const found = std::ranges::find(kFingers, finger);
  if (found == kFingers.end() || !more.empty() || (hand != "left" && hand != "right")) return std::nullopt;
  return position_on_hand(hand == "left", static_cast<int>(found - kFingers.begin()) + 1);
}

/// Takes Expat's events, and hands on each finger's block as its element ends.
class CbeffReader {
 public:
  explicit CbeffReader(const BlockVisitor& visit) : visit_(visit) {
    if (!parser_) throw std::bad_alloc();
    EXPAT(SetUserData)(parser_.get(), this);
    EXPAT(SetElementHandler)
    (
        parser_.get(),
        [](void* self, const char* name, const char**) {
          handle(self, [&](CbeffReader& reader) { reader.open(name); });
        },
        [](void* self, const char*) { handle(self, [](CbeffReader& reader) { reader.close(); }); });
    EXPAT(SetCharacterDataHandler)
    (parser_.get(), [](void* self, const char* text, int size) {
      handle(self, [&](CbeffReader& reader) { reader.add({text, static_cast<std::size_t>(size)}); });
    });
    // No record has a document type, whose entities could grow without limit.
    EXPAT(SetStartDoctypeDeclHandler)
    (parser_.get(), [](void* self, const char*, const char*, const char*, int) {
      handle(self, [](CbeffReader& reader) { reader.stop(); });
    });
  }

  /// False if the file is not CBEFF.
  bool read(Bytes file) {
    for (std::string_view rest = as_text(file); !rest.empty();) {
      const std::string_view part = rest.substr(0, kBytesAtOnce);
      rest.remove_prefix(part.size());
      if (EXPAT(Parse)(parser_.get(), part.data(), static_cast<int>(part.size()), rest.empty()) == XML_STATUS_OK)
        continue;
      if (thrown_) std::rethrow_exception(thrown_);
      if (!is_cbeff_) return false;
      const XML_Error error = EXPAT(GetErrorCode)(parser_.get());
      if (error == XML_ERROR_NO_MEMORY) throw std::bad_alloc();
      if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN) cut_off();
      corrupt(fmt::format("XML, line {}: {}", EXPAT(GetCurrentLineNumber)(parser_.get()), EXPAT(ErrorString)(error)));
    }
    return is_cbeff_;
  }

 private:
  /// An exception must not pass through Expat, so it waits until the parser has stopped.
  template <typename Event>
  static void handle(void* self, const Event& event) {
    auto& reader = *static_cast<CbeffReader*>(self);
    try {
      if (!reader.stopped_) event(reader);
    } catch (...) {
      reader.thrown_ = std::current_exception();
      reader.stop();
    }
  }

  void stop() {
    stopped_ = true;
    EXPAT(StopParser)(parser_.get(), XML_FALSE);
  }

  void open(std::string_view qualified) {
    const std::string_view name = qualified.substr(qualified.find(':') + 1);
    if (path_.empty() && name == "NISTBiometricInformationExchangePackage")
      unreadable("ANSI/NIST in XML cannot be read; export the traditional encoding (.an2, .eft), or the images");
    if (path_.empty() && name == "fingerImageData")
      unreadable("ISO/IEC 39794-4 in XML cannot be read; export the binary encoding, or the images");
    if (path_.empty() && name != "BIR") return stop();
    is_cbeff_ = true;
    if (path_.size() == kDeepestNesting)
      throw Failure(DecodeStatus::too_large,
                    fmt::format("the XML is nested over {} deep; flatten it", kDeepestNesting));
    // A BIR takes its type from the one around it, unless it states its own.
    if (name == "BIR") headers_.push_back(headers_.empty() ? CbeffHeader() : headers_.back());
    path_.emplace_back(name);
    text_.clear();
  }

  void add(std::string_view text) {
    if (path_.back() == "BDB" ? headers_.back().may_be_finger() : text_.size() < kLongestHeaderField) text_ += text;
  }

  void close() {
    const std::string name = std::move(path_.back());
    path_.pop_back();
    const bool in_header = !path_.empty() && path_.back() == "BDBInfo";
    if (in_header && name == "Type") headers_.back().type = lower_case(text_);
    if (in_header && name == "Subtype") headers_.back().position = position_of_subtype(text_);
    if (name == "BDB" && headers_.back().may_be_finger()) hand_on();
    if (name == "BIR") headers_.pop_back();
    text_.clear();
  }

  void hand_on() {
    const std::optional<std::vector<std::uint8_t>> data = io::from_base64(text_);
    require(data.has_value(), "a block that is not base64");
    const bool is_finger =
        !headers_.back().type.empty() || as_text(*data).starts_with("FIR") || is_minutiae_record(*data);
    // MOSIP notes a missing finger by an empty block.
    if (is_finger && !data->empty()) visit_({*data, headers_.back().position});
  }

  struct CbeffHeader {
    std::string type;
    std::optional<int> position;

    [[nodiscard]] bool may_be_finger() const { return type.empty() || type.find("finger") != std::string::npos; }
  };

  const BlockVisitor& visit_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{EXPAT(ParserCreate)(nullptr), EXPAT(ParserFree)};
  std::vector<std::string> path_;
  std::vector<CbeffHeader> headers_;
  std::string text_;
  bool is_cbeff_ = false;
  bool stopped_ = false;
  std::exception_ptr thrown_;
};

}  // namespace

bool for_each_xml_block(Bytes file, const BlockVisitor& visit) {
  return starts_like_xml(file) && CbeffReader(visit).read(file);
}

}  // namespace ridgeq::codecs
