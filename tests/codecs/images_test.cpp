#include <png.h>

#include <random>

#include "checks.hpp"
#include "support/shared_data.hpp"
#include "support/targets.hpp"

namespace ridgeq::test {
namespace {

using testing::HasSubstr;

File file_of(std::string_view text) { return {text.begin(), text.end()}; }

TEST(Images, EverySampleGivesItsPicture) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(kSamples)) {
    const std::string name = entry.path().filename();
    if (name.find('-') == std::string::npos) continue;
    const int tolerance = name.find("lossy") == std::string::npos ? 0 : 12;
    EXPECT_LE(difference(decoded(sample(name), kRgb).image, picture(name.substr(0, name.find('-')))), tolerance)
        << name;
    ++count;
  }
  EXPECT_GE(count, 36);
}

TEST(Images, HeicGivesItsPicture) {
  const Decoded result = std::move(decode(sample("padded.heic")).front());
  if (result.message.find("needs libheif") != std::string::npos) GTEST_SKIP() << result.message;
  ASSERT_EQ(result.capture.image.width(), 80) << result.message;
  const Image wanted = picture("colour");
  for (int c = 0; c < 3; ++c) EXPECT_NEAR(result.capture.image.row(10)[45 + c], wanted.row(10)[45 + c], 8);
}

TEST(Images, PagesOfATiffComeWithTheirTags) {
  const std::vector<Decoded> pages = decode(sample("pages.tif"));
  ASSERT_EQ(pages.size(), 2);
  EXPECT_EQ(difference(pages[0].capture.image, picture("grey")), 0);
  EXPECT_EQ(difference(pages[1].capture.image, picture("colour")), 0);
  EXPECT_EQ(pages[1].capture.ppi, 1000);
  EXPECT_EQ(pages[1].capture.orientation, Orientation::rotate_90);
}

TEST(Images, Nfiq2ColourFollowsNistArithmetic) {
  // Rounding down in binary32 darkens some pure greys.
  const Image greys = draw(256, 1, PixelFormat::rgb, [](int x, int, int) { return x; });
  const Capture mixed = decoded(encode_png(greys.view()), kNfiq2);
  int darkened = 0;
  for (int x = 0; x < 256; ++x) darkened += x - mixed.image.row(0)[x];
  EXPECT_EQ(darkened, 13);
  EXPECT_TRUE(mixed.origin.converted());

  EXPECT_EQ(difference(decoded(sample("alpha-8.png"), kNfiq2).image, picture("grey")), 0);
  EXPECT_FALSE(decoded(sample("bits-1.png"), kNfiq2).origin.converted());
  const File shifted = file_of("P2 1 1 65535 51200");
  EXPECT_EQ(decoded(shifted, kNfiq2).image.row(0)[0], 199);
  EXPECT_EQ(decoded(shifted).image.row(0)[0], 200);
}

TEST(Images, OnlyAScannersResolutionIsKnown) {
  const auto known = [](double x, Density::Unit unit) { return Density{x, x, unit}.known_ppi(); };
  for (const double screen : {0, 1, 72, 96}) EXPECT_EQ(known(screen, Density::Unit::inch), std::nullopt);
  EXPECT_EQ(known(2835, Density::Unit::metre), std::nullopt);
  EXPECT_EQ(known(28, Density::Unit::centimetre), std::nullopt);
  EXPECT_EQ(known(500, Density::Unit::unitless), std::nullopt);
  EXPECT_EQ(known(196, Density::Unit::centimetre), 500);
  EXPECT_EQ(known(569, Density::Unit::inch), 569);
  EXPECT_EQ(decoded(encode_png(picture("grey").view(), 1000)).ppi, 1000);
}

TEST(Images, RawPixelsTakeTheirDepthFromTheirLength) {
  const DecodeOptions sized{.raw_width = kWidth, .raw_height = kHeight};
  Image grey = picture("grey");
  std::ranges::copy(file_of("P5 "), grey.row(0));
  EXPECT_EQ(difference(decoded(pixels_of(grey), sized).image, grey), 0);
  File deep;
  for (const std::uint8_t level : pixels_of(grey)) deep.insert(deep.end(), {9, level});
  EXPECT_EQ(difference(decoded(deep, sized).image, grey), 0);
  EXPECT_EQ(difference(decoded(pixels_of(picture("colour")), sized).image, picture("colour")), 0);
  EXPECT_EQ(decoded(sample("grey-16.png"), sized).origin.format, ImageFormat::png);
  EXPECT_THAT(decode(File(500), sized).front().message, HasSubstr("not 37 x 23 raw pixels"));
  EXPECT_EQ(decode(File(500)).front().message, kUnknownFormat);
}

TEST(Png, RandomFiltersAreUndoneAsLibpngDoes) {
  std::mt19937 random(1);
  for (const int width : {1, 2, 15, 16, 17, 100}) {
    for (const int height : {1, 16, 17, 70}) {
      File rows((width + 1) * height);
      // Small steps make the ties of Paeth's predictor common.
      for (std::uint8_t& byte : rows) byte = height == 70 ? random() % 5 - 2 : random();
      for (int y = 0; y < height; ++y) rows[y * (width + 1)] = std::min<int>(random() % 7, 4);
      const File file = png_of_rows(width, height, rows);
      png_image png{};
      png.version = PNG_IMAGE_VERSION;
      Image wanted(width, height, PixelFormat::grey);
      ASSERT_TRUE(png_image_begin_read_from_memory(&png, file.data(), file.size()));
      ASSERT_TRUE(png_image_finish_read(&png, nullptr, wanted.row(0), 0, nullptr));
      EXPECT_EQ(difference(decoded(file).image, wanted), 0) << width << " x " << height;
    }
  }
}

TEST(Jpeg, ColourStaysI420) {
  const Image rgb = picture("colour");
  for (const File& file :
       {encode_jpeg(rgb.view(), 98), sample("colour-lossy-444.jpg"), sample("colour-lossy-progressive-422.jpg")}) {
    const Capture capture = decoded(file);
    const ImageView yuv = capture.view();
    ASSERT_EQ(yuv.format, PixelFormat::i420);
    const Image luma = decoded(file, kNfiq2).image;
    EXPECT_TRUE(std::equal(luma.row(0), luma.row(kHeight), yuv.planes[0].data));
    for (int y = 0; y < kHeight; ++y) {
      for (int x = 0; x < kWidth; ++x) {
        const auto chroma = [&](int plane) {
          return yuv.planes[plane].data[y / 2 * yuv.planes[plane].stride + x / 2] - 128;
        };
        ASSERT_NEAR(luma.row(y)[x] + 1.402 * chroma(2), rgb.row(y)[3 * x], 10);
        ASSERT_NEAR(luma.row(y)[x] + 1.772 * chroma(1), rgb.row(y)[3 * x + 2], 10);
      }
    }
  }
  const Image grey_as_rgb = draw(20, 20, PixelFormat::rgb, [](int x, int, int) { return 10 * x; });
  EXPECT_EQ(decoded(encode_jpeg(grey_as_rgb.view())).image.format(), PixelFormat::grey);
}

TEST(Jpeg, ExifGivesTheOrientation) {
  File file = encode_jpeg(picture("grey").view());
  const File exif{0xFF, 0xE1, 0, 34,   'E', 'x', 'i', 'f', 0, 0, 'M', 'M', 0, 42, 0, 0, 0, 8,
                  0,    1,    1, 0x12, 0,   3,   0,   0,   0, 1, 0,   8,   0, 0,  0, 0, 0, 0};
  file.insert(file.begin() + 2, exif.begin(), exif.end());
  const Capture capture = decoded(file);
  EXPECT_EQ(capture.orientation, Orientation::rotate_270);
  EXPECT_EQ(capture.ppi, std::nullopt);
}

TEST(LosslessJpeg, EveryPredictorDepthAndRestartIsExact) {
  for (const Image& image : {picture("grey"), picture("bits"), picture("colour")}) {
    for (int predictor = 1; predictor <= 7; ++predictor) {
      EXPECT_EQ(difference(decoded(lossless_jpeg(image, predictor)).image, image), 0) << predictor;
      EXPECT_EQ(difference(decoded(lossless_jpeg(image, predictor, 16, 2)).image, image), 0) << predictor;
    }
  }
}

TEST(Wsq, KeepsRidgesAtEverySizeOnEveryTarget) {
  for (const int side : {65, 80, 127, 258}) {
    const Image image = ridges(side, side + 3);
    const File file = encode_wsq(image.view(), 1000, 2.25);
    const Capture capture = decoded(file);
    EXPECT_LE(difference(capture.image, image), 12) << side;
    EXPECT_EQ(capture.ppi, 1000);
    EXPECT_TRUE(capture.is_print);
    on_every_target([&] {
      EXPECT_EQ(encode_wsq(image.view(), 1000, 2.25), file);
      EXPECT_EQ(difference(decoded(file).image, capture.image), 0);
    });
  }
}

TEST(Wsq, TakesBlankImagesAndExtremeRates) {
  const Image blank = draw(400, 400, PixelFormat::grey, [](int, int, int) { return 200; });
  EXPECT_EQ(difference(decoded(encode_wsq(blank.view())).image, blank), 0);
  const Image spot = draw(700, 700, PixelFormat::grey, [](int x, int y, int) { return x + y < 40 ? 0 : 255; });
  EXPECT_LE(difference(decoded(encode_wsq(spot.view(), 500, 8)).image, spot), 100);
  const Image image = ridges(300, 300);
  EXPECT_LT(encode_wsq(image.view(), 500, 0.75).size(), image.size() / 10);
  EXPECT_THROW(encode_wsq(ridges(64, 300).view()), Error);
  EXPECT_THROW(encode_wsq(image.view(), 500, 0), Error);
}

TEST(Wsq, GivesThePixelsOfNbis) {
  SKIP_WITHOUT_SHARED_DATA();
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(shared_data() / "formats/wsq")) {
    std::filesystem::path path = entry.path();
    if (path.extension() != ".wsq") continue;
    const File file = read_file(path);
    const File wanted = pixels_of(decoded(read_file(path.replace_extension(".png"))).image);
    on_every_target([&] { EXPECT_TRUE(pixels_of(decoded(file).image) == wanted) << path; });
    ++count;
  }
  EXPECT_GE(count, 11);
}

TEST(Huffman, FittedCodesAreShortEnoughAndDecode) {
  std::array<std::int64_t, 256> frequencies{};
  for (int symbol = 0; symbol < 40; ++symbol) frequencies[symbol] = std::int64_t{1} << symbol;
  const codecs::HuffmanTable table = codecs::HuffmanTable::fit(frequencies);
  codecs::ByteWriter file;
  codecs::BitWriter out(file);
  table.for_each_code([&](int, unsigned code, int length) {
    EXPECT_NE(code + 1, 1U << length);
    out.put(code, length);
  });
  out.pad_with_ones();
  file.u16(0xFFD9);
  codecs::ByteReader reader(file.bytes);
  const File coded = codecs::take_coded_bytes(reader);
  codecs::BitReader bits(coded);
  const codecs::HuffmanDecoder decoder(table);
  for (int symbol = 39; symbol >= 0; --symbol) {
    bits.refill();
    EXPECT_EQ(decoder.take_symbol(bits), symbol);
  }
}

}  // namespace
}  // namespace ridgeq::test
