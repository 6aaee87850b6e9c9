#include "checks.hpp"
#include "containers.hpp"
#include "io/listing.hpp"
#include "support/shared_data.hpp"

namespace ridgeq::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const File kRaw = pixels_of(picture("grey"));

/// Of images that must all be the grey picture, as position and ppi.
std::vector<std::pair<int, int>> fingers_in(const File& file) {
  std::vector<std::pair<int, int>> fingers;
  for (const Decoded& image : decode(file)) {
    EXPECT_EQ(difference(image.capture.image, picture("grey")), 0) << image.message;
    EXPECT_TRUE(image.capture.from_record && image.capture.is_print);
    fingers.emplace_back(image.capture.position.value_or(-1), image.capture.ppi.value_or(0));
  }
  return fingers;
}

/// The picture "bits", with 1 for white or for black.
File packed_bits(bool padded_rows, int one) {
  const int row_bits = padded_rows ? 40 : kWidth;
  File bytes((row_bits * kHeight + 7) / 8);
  const Image bits = picture("bits");
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0, at = y * row_bits; x < kWidth; ++x, ++at)
      bytes[at / 8] |= bits.row(y)[x] == one ? 0x80 >> at % 8 : 0;
  }
  return bytes;
}

TEST(AnsiNist, GivesTypes4And14AmongOtherRecords) {
  const File png = encode_png(picture("grey").view(), 300);
  const File file = ansi_nist({{2, tagged_record(2, "2.002:00")},
                               {4, binary_record({3, kRaw})},
                               {7, binary_record({0, File(9)})},
                               {10, tagged_record(10, "10.002:01", png)},
                               {4, binary_record({255, lossless_jpeg(picture("grey"), 1), 3}, true)},
                               {6, binary_record({3, packed_bits(true, 0)})},
                               {14, type_14({7, kRaw})},
                               {14, type_14({9, {}}, "|14.018:9,XX")},
                               {14, type_14({14, png, 1}, "|14.018:9,XX;8,SR;7,UP")}});
  EXPECT_THAT(fingers_in(file),
              ElementsAre(std::pair(3, 500), std::pair(-1, 1000), std::pair(7, 1000), std::pair(14, 1000)));
  const Capture slap = std::move(decode(file).back().capture);
  EXPECT_THAT(slap.slap.absent, ElementsAre(7));
  EXPECT_THAT(slap.slap.partial, ElementsAre(9));
  EXPECT_EQ(slap.origin.density.known_ppi(), 300);
}

TEST(AnsiNist, RetiredTypesServeWhereThereIsNothingElse) {
  EXPECT_THAT(fingers_in(ansi_nist({{3, binary_record({2, kRaw})}})), ElementsAre(std::pair(2, 250)));
  EXPECT_EQ(difference(decoded(ansi_nist({{6, binary_record({2, packed_bits(true, 0)})}})).image, picture("bits")), 0);
  EXPECT_EQ(decode(ansi_nist({{2, tagged_record(2, "2.002:00")}})).front().message, kNoFingerImage);
}

TEST(AnsiNist, LowResolutionTypesHaveHalfTheNativeResolution) {
  EXPECT_THAT(fingers_in(ansi_nist({{3, binary_record({2, kRaw}, true)}})), ElementsAre(std::pair(2, 500)));
}

TEST(AnsiNist, XxMeantAnAbsentFingerBefore2011) {
  File file = ansi_nist({{14, type_14({14, kRaw}, "|14.018:9,XX")}});
  file[codecs::as_text(file).find("0500") + 1] = '4';
  EXPECT_THAT(decoded(file).slap.absent, ElementsAre(9));
}

TEST(Records, GiveTheBoxesOfASlapsFingers) {
  const auto box = ElementsAre(FingerBox{7, 3, 2, 30, 20});
  EXPECT_THAT(decoded(ansi_nist({{14, type_14({14, kRaw}, "|14.021:7,3,30,2,20")}})).slap.boxes, box);
  EXPECT_THAT(decoded(ansi_nist({{14, type_14({14, kRaw}, "|14.025:7,3,3,2,30,9,10,20")}})).slap.boxes, box);
  const File extended{0, 1, 0, 26, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 7, 50, 2, 0, 3, 0, 2, 0, 30, 0, 20, 64,  //
                      0, 2, 0, 7,  1, 9, 1};
  for (const File& file : {iso_2011({{14, kRaw}}, extended), iso_39794(14, encode_png(picture("grey").view()))}) {
    const SlapNotes notes = decoded(file).slap;
    EXPECT_THAT(notes.boxes, box);
    EXPECT_THAT(notes.absent, ElementsAre(9));
  }
}

TEST(Records, AContactlessImageNeedNotBeAPrint) {
  for (const int impression : {24, 27, 41, 43}) {
    const Capture capture = decoded(iso_39794(2, encode_wsq(ridges(70, 67).view()), impression));
    EXPECT_TRUE(capture.contactless && !capture.is_print) << impression;
  }
}

TEST(Records, WhatIsNoFingerIsNamed) {
  const File png = encode_png(picture("grey").view());
  const auto message = [](const File& file) { return decode(file).front().message; };
  EXPECT_THAT(message(iso_2011({{22, kRaw}})), HasSubstr("palm"));
  EXPECT_THAT(message(iso_39794(61, png)), HasSubstr("footprint"));
  EXPECT_THAT(message(iso_39794(2, png, 4)), HasSubstr("latent print"));
  EXPECT_THAT(message(ansi_nist({{13, tagged_record(13, "13.002:00", png)}})), HasSubstr("latent print"));
  EXPECT_THAT(message(ansi_nist({{15, tagged_record(15, "15.002:00", png)}})), HasSubstr("palm"));
}

TEST(Containers, GiveTheirFingersWithPositionsAndResolutions) {
  const File png = encode_png(picture("grey").view());
  const File unnamed = iso_2005({{0, kRaw}});
  EXPECT_THAT(fingers_in(iso_39794(3, png)), ElementsAre(std::pair(3, 1000)));
  EXPECT_THAT(fingers_in(data_group_3({unnamed, iso_39794(1, png)})),
              ElementsAre(std::pair(7, 500), std::pair(1, 1000)));
  EXPECT_THAT(fingers_in(piv_object(iso_2005({{2, kRaw}}, true))), ElementsAre(std::pair(2, 500)));

  std::string url_safe = io::base64(unnamed);
  std::ranges::replace(url_safe, '+', '-');
  std::ranges::replace(url_safe, '/', '_');
  std::erase(url_safe, '=');
  const File xml = cbeff(cbeff_block("Face", "", io::base64(png)) + cbeff_block("Finger", "Left RingFinger", url_safe) +
                         cbeff_block("Finger", "Left Thumb", "") + cbeff_block("Iris", "Left", "SUlSAA==") +
                         cbeff_block("Finger", "Right Thumb", io::base64(png).insert(40, "\n  ")));
  EXPECT_THAT(fingers_in(xml), ElementsAre(std::pair(9, 500), std::pair(1, 0)));
}

TEST(Containers, XmlHasLimits) {
  std::string nested;
  for (int depth = 0; depth < 40; ++depth) nested = "<c:BIR>" + nested + "</c:BIR>";
  EXPECT_EQ(decode(cbeff(nested)).front().status, DecodeStatus::too_large);
  const std::string_view entities = "<!DOCTYPE BIR [<!ENTITY a \"b\">]><BIR>&a;</BIR>";
  EXPECT_EQ(decode(File(entities.begin(), entities.end())).front().message, kUnknownFormat);
  const std::string block = cbeff_block("Finger", "", io::base64(iso_2005({{1, kRaw}})));
  std::string many;
  for (int count = 0; count <= kMaxImagesPerFile; ++count) many += block;
  EXPECT_EQ(decode(cbeff(many)).back().status, DecodeStatus::too_large);
}

TEST(Containers, TheCallersExceptionIsNotTakenForDamage) {
  for (const auto& [name, file] : container_files())
    EXPECT_THROW(decode_each(file, {}, [](const Decoded&) { throw Error("mine"); }), Error) << name;
}

TEST(AnsiNist, ADamagedFingerSparesTheOthers) {
  const std::vector<Decoded> images =
      decode(ansi_nist({{14, type_14({1, File(100)})}, {14, type_14({2, File(9000)})}, {14, type_14({3, kRaw})}}));
  ASSERT_EQ(images.size(), 3);
  EXPECT_THAT(images[0].message, HasSubstr("cut off"));
  EXPECT_EQ(images[0].capture.position, 1);
  EXPECT_THAT(images[1].message, HasSubstr("more pixels"));
  EXPECT_EQ(images[2].status, DecodeStatus::ok);
}

TEST(IsoRecord, BothEditionsAndIncitsGiveEveryFinger) {
  const auto both = ElementsAre(std::pair(2, 500), std::pair(10, 500));
  EXPECT_THAT(fingers_in(iso_2005({{2, kRaw}, {10, kRaw}})), both);
  EXPECT_THAT(fingers_in(iso_2005({{2, kRaw}, {10, kRaw}}, true)), both);
  EXPECT_THAT(fingers_in(iso_2011({{2, kRaw}, {10, sample("grey-8.jp2"), 5}})), both);
  EXPECT_EQ(difference(decoded(iso_2011({{1, packed_bits(false, 255), 1, 1}})).image, picture("bits")), 0);
}

TEST(Records, EveryRealFingerIsRead) {
  SKIP_WITHOUT_SHARED_DATA();
  int fingers = 0;
  for (const char* folder : {"formats/ansi-nist", "formats/iso-19794-4", "formats/other"}) {
    for (const auto& entry : std::filesystem::directory_iterator(shared_data() / folder)) {
      for (const Decoded& image : decode(read_file(entry.path()))) {
        if (image.message == kNoFingerImage) continue;
        EXPECT_EQ(image.status, DecodeStatus::ok) << entry << image.message;
        ++fingers;
      }
    }
  }
  EXPECT_EQ(fingers, 56);
}

std::vector<std::pair<std::string, File>> all_files() {
  auto files = generated_files();
  std::ranges::move(container_files(), std::back_inserter(files));
  for (const auto& entry : std::filesystem::directory_iterator(kSamples)) {
    if (entry.path().extension() != ".sh") files.emplace_back(entry.path().filename(), read_file(entry.path()));
  }
  return files;
}

TEST(Damage, ACutOffFileIsNeverReadInPart) {
  testing::internal::CaptureStderr();
  for (const auto& [name, file] : all_files()) {
    const std::vector<Decoded> whole = decode(file);
    for (std::size_t size = 0; size < file.size(); size += size + 20 < file.size() ? 17 : 1) {
      const std::vector<Decoded> cut = decode(File(file.begin(), file.begin() + static_cast<std::ptrdiff_t>(size)));
      // Only bytes that hold no pixels, such as a last row's padding, may go unmissed.
      ASSERT_LE(cut.size(), whole.size() + 1);
      for (std::size_t i = 0; i < cut.size(); ++i) {
        if (cut[i].status == DecodeStatus::ok) {
          ASSERT_EQ(difference(cut[i].capture.image, whole[i].capture.image), 0) << name << " cut to " << size;
          ASSERT_EQ(cut[i].capture.origin.density.x, whole[i].capture.origin.density.x) << name << " cut to " << size;
          ASSERT_EQ(cut[i].capture.origin.density.y, whole[i].capture.origin.density.y) << name << " cut to " << size;
        }
        ASSERT_EQ(cut[i].message.find('\n'), std::string::npos) << name << " cut to " << size;
      }
      ASSERT_TRUE(cut.size() >= whole.size() || cut.back().status != DecodeStatus::ok) << name << " cut to " << size;
    }
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Damage, ATiffNeedsItsLastTags) {
  for (const char* name : {"grey-tiles.tif", "few-palette.tif", "pages.tif"}) {
    File file = sample(name);
    file.resize(file.size() - 3);
    EXPECT_EQ(decode(file).back().status, DecodeStatus::unreadable) << name;
  }
}

TEST(Damage, AGapInCodedDataIsNoticed) {
  const Image image = ridges(200, 200);
  for (File file : {encode_png(image.view()), encode_jpeg(image.view()), encode_wsq(image.view(), 500, 2),
                    lossless_jpeg(image, 4)}) {
    // WSQ's last block may end early, so a gap shows only before it.
    const bool is_wsq = file[1] == 0xA0;
    const auto end =
        is_wsq ? file.begin() + static_cast<std::ptrdiff_t>(codecs::as_text(file).rfind("\xFF\xA3")) : file.end();
    file.erase(end - 900, end - 300);
    EXPECT_EQ(decode(file).front().status, DecodeStatus::unreadable);
  }
}

TEST(Limits, HoldForEveryFormat) {
  for (const auto& [name, file] : all_files()) {
    const Decoded first = std::move(decode(file, {.max_pixels = kWidth * kHeight - 1}).front());
    if (first.message.find("needs libheif") == std::string::npos) {
      EXPECT_EQ(first.status, DecodeStatus::too_large) << name;
    }
  }
  EXPECT_EQ(decode(png_of_rows(20000, 20000, File(9))).front().status, DecodeStatus::too_large);
  EXPECT_EQ(decode(png_of_rows(32001, 1, File(9))).front().status, DecodeStatus::too_large);
  EXPECT_EQ(decode(png_of_rows(0xFFFFFFFF, 0xFFFFFFFF, File(9))).front().status, DecodeStatus::too_large);
  const std::vector<Decoded> many = decode(iso_2011(std::vector<Finger>(kMaxImagesPerFile + 1, {1, kRaw})));
  ASSERT_EQ(many.size(), 1);
  EXPECT_EQ(many.front().status, DecodeStatus::too_large);
}

TEST(Limits, TheImagesOfAFileShareOneBudget) {
  codecs::Decoding decoding({});
  decoding.allocate(16000, 16000, PixelFormat::rgb);
  EXPECT_THROW(decoding.allocate(16000, 16000, PixelFormat::rgb), codecs::Failure);
  for (int i = 0; i < 4; ++i) decoding.admit(16000, 16000, 1);
  EXPECT_THROW(decoding.admit(16000, 16000, 1), codecs::Failure);
}

}  // namespace
}  // namespace ridgeq::test
