// ISO/IEC 39794-4 finger image data blocks, in the binary encoding. The tags are those of its ASN.1 module.
#include "codecs/records/finger_image.hpp"
#include "codecs/records/tlv.hpp"

namespace ridgeq::codecs {
namespace {

constexpr std::uint32_t kFingerImageDataBlock = 0x64;

constexpr std::uint32_t primitive(int field) { return 0x80 + field; }
constexpr std::uint32_t constructed(int field) { return 0xA0 + field; }

enum RepresentationField : std::uint8_t {
  kPosition = 0,
  kImpression = 1,
  kImageData = 3,
  kSamplingRate = 7,
  kSegmentations = 12,
  kAnnotations = 13
};

/// An enumeration holds its code, or a later edition's extension with a code to fall back on.
std::optional<int> code_of(const Tlv& choice) {
  const std::optional<int> code = choice[primitive(0)].number();
  return code ? code : choice[constructed(1)][primitive(0)].number();
}

SlapNotes slap_notes(const Tlv& representation) {
  constexpr int kAmputated = 2;
  constexpr int kBandaged = 4;
  SlapNotes notes;
  representation[constructed(kAnnotations)].for_each([&](const Tlv& annotation) {
    const int reason = code_of(annotation[constructed(1)]).value_or(0);
    std::vector<int>& fingers = reason >= kAmputated && reason <= kBandaged ? notes.absent : notes.partial;
    if (fingers.size() < kMostSlapNotes) fingers.push_back(code_of(annotation[constructed(0)]).value_or(0));
  });
  representation[constructed(kSegmentations)].for_each([&](const Tlv& segmentation) {
    if (!notes.boxes.empty()) return;  // Further ones are other algorithms' opinions.
    segmentation[constructed(1)].for_each([&](const Tlv& segment) {
      const int position = code_of(segment[constructed(0)]).value_or(0);
      bool is_first = true;
      segment[constructed(1)].for_each([&](const Tlv& corner) {
        add_corner(notes, position, corner[primitive(0)].number().value_or(0),
                   corner[primitive(1)].number().value_or(0), is_first);
        is_first = false;
      });
    });
  });
  return notes;
}

FingerImage image_of(const Tlv& representation) {
  constexpr int kOtherPosition = 999;
  FingerImage finger;
  finger.record = RecordType::iso_39794;
  finger.position = code_of(representation[constructed(kPosition)]);
  if (finger.position == kOtherPosition) finger.position = 0;
  finger.impression = code_of(representation[constructed(kImpression)]).value_or(0);
  finger.slap = slap_notes(representation);
  const Tlv rate = representation[constructed(kSamplingRate)];
  if (const std::optional<int> samples = rate[primitive(0)].number()) {
    const bool metric = rate[primitive(1)].number() == 1;
    finger.density = {1.0 * *samples, 1.0 * *samples, metric ? Density::Unit::centimetre : Density::Unit::inch};
  }
  finger.data = representation[primitive(kImageData)].value;
  require(!finger.data.empty(), "a representation without an image");
  return finger;
}

}  // namespace

bool is_iso_39794(Bytes file) { return Tlv::starts(file, kFingerImageDataBlock, constructed(0)); }

void find_iso_39794_images(Bytes file, std::vector<FingerImage>& fingers) {
  ByteReader reader(file);
  Tlv::take(reader)[constructed(1)].for_each([&](const Tlv& representation) {
    fingers.push_back(image_of(representation));
    check_image_count(fingers.size());
  });
}

}  // namespace ridgeq::codecs
