#include "ridgeq/nfiq2.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "core/model/forest.hpp"
#include "nfiq2/measures/names.hpp"
#include "nfiq2/tool/resolution.hpp"
#include "nfiq2/tool/rows.hpp"
#include "ridgeq/capture.hpp"
#include "support/reading.hpp"
#include "support/ridge_pattern.hpp"
#include "support/scratch.hpp"

namespace ridgeq::nfiq2 {
namespace {

namespace iso = measures::iso;
using test::error_of;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using Grey = Plane<std::uint8_t>;

constexpr char kHeader[] = R"("Filename",FingerCode,QualityScore,"OptionalError",Quantized,Resampled)";

/// Gives 60 to a print with 36 to 81 tiles of clear ridges, else 20: it tells whether the scale is right.
Model size_model(const char* edition = "2.3") {
  constexpr int kLeaf = model::Forest::kLeaf;
  const model::Forest forest{{{0, 35}, {kLeaf, 20}, {0, 81}, {kLeaf, 60}, {kLeaf, 20}}, model::Forest::Aggregate::sum};
  return Model::from_memory(model::write_model_file(
      {"size", "", {{"iso", edition, "OCL_Bin10_9"}}, model::kForestKind, model::pack_forest(forest, 1)}));
}

/// A print of 256 by 256 pixels at 500 ppi, as a scanner of `ppi` sees it.
Grey print_at(int ppi) {
  const test::RidgePattern pattern(3, 256, 256);
  const double step = 500.0 / ppi;
  const int side = 256 * ppi / 500;
  return test::render(side, side,
                      [&](int x, int y) { return pattern((x + 0.5) * step - 0.5, (y + 0.5) * step - 0.5); });
}

TEST(Nfiq2Numbers, KeepFiveOfSixRoundedDecimals) {
  EXPECT_EQ(format_number(0.1234567), "0.12345");
  EXPECT_EQ(format_number(0.1234596), "0.12346");
  EXPECT_EQ(format_number(0.5), "0.50000");
  EXPECT_EQ(format_number(0.9999999), "1.00000");
  EXPECT_EQ(format_number(138209), "138209");
  EXPECT_EQ(format_number(-0.0), "0");
  EXPECT_EQ(format_number(INFINITY), "inf");
  EXPECT_EQ(format_number(-NAN), "-nan");
}

TEST(Nfiq2QualityBlocks, MapToAtMost100) {
  EXPECT_EQ(quality_block_value(iso::kOcl + iso::kMean, 0.5), 50);
  EXPECT_EQ(quality_block_value(iso::kRvu + iso::kMean, 1), 50);
  EXPECT_EQ(quality_block_value(iso::kOf + iso::kMean, 1), 50);
  EXPECT_EQ(quality_block_value(iso::kCoherenceSum, 63.9), 2);
  EXPECT_EQ(quality_block_value(iso::kMinutiaeCount, 164), 100);
  EXPECT_EQ(quality_block_value(iso::kRegionMean, 255), 100);
  EXPECT_EQ(quality_block_value(iso::kFda + iso::kMean, INFINITY), 100);
  EXPECT_EQ(quality_block_value(iso::kFda, 3), std::nullopt);
}

TEST(Nfiq2Resolution, IsTheRecordsThenTheImagesThenTheFormats) {
  using Unit = Density::Unit;
  const auto ppi = [](ImageFormat format, Density density) {
    return resolution_of({format, RecordType::none, density, {}}).horizontal;
  };
  EXPECT_EQ(ppi(ImageFormat::png, {19685, 19685, Unit::metre}), 500);
  EXPECT_EQ(ppi(ImageFormat::png, {}), 72);
  EXPECT_EQ(ppi(ImageFormat::wsq, {}), 500);
  EXPECT_EQ(ppi(ImageFormat::bmp, {0, 0, Unit::metre}), 72);
  EXPECT_EQ(ppi(ImageFormat::jpeg, {1, 1, Unit::unitless}), 72);
  EXPECT_EQ(ppi(ImageFormat::jpeg, {500, 500, Unit::unitless}), 500);
  EXPECT_EQ(ppi(ImageFormat::jpeg, {197, 197, Unit::centimetre}), 500);
  const StatedResolution record =
      resolution_of({ImageFormat::wsq, RecordType::ansi_nist_type_14, {}, {1000, 1000, Unit::inch}});
  EXPECT_EQ(record.horizontal, 1000);
  EXPECT_TRUE(record.record_disagrees);
}

TEST(Nfiq2Resample, GivesThePrintThatAScannerOf500PpiWould) {
  const Grey expected = print_at(500);
  const auto mean_error = [&expected](const Image& image) {
    EXPECT_EQ(std::pair(image.width(), image.height()), std::pair(256, 256));
    double sum = 0;
    for (int y = 0; y < 200; ++y) {
      for (int x = 0; x < 200; ++x) sum += std::abs(image.row(y + 20)[x + 20] - expected(x + 20, y + 20));
    }
    return sum / (200 * 200);
  };
  for (const int ppi : {375, 600, 1000, 1200})
    EXPECT_LT(mean_error(resample(image_view(print_at(ppi).view()), ppi)), 4) << ppi;
  const Grey tall = test::render(256, 512, [&](int x, int y) { return expected(x, y / 2); });
  EXPECT_EQ(mean_error(to_required_ppi(image_view(tall.view()), {500, 1000})), 0);
  EXPECT_THAT(error_of([&] { resample(image_view(expected.view()), 2); }), HasSubstr("too large or too small"));
}

TEST(Nfiq2Scorer, RefusesInNistsWords) {
  const Scorer scorer(size_model());
  const auto error = [&scorer](const Grey& print) { return scorer.score(image_view(print.view())).error; };
  EXPECT_EQ(error(Grey(9, 9, 255)), "All image rows appear to be blank");
  EXPECT_EQ(error(test::render(9, 99, [](int, int y) { return y == 3 ? 0 : 255; })),
            "All image columns appear to be blank");
  EXPECT_EQ(error(Grey(1, 5, 0)), "Asked to inclusively crop from (0,0) to (0,4)");
  EXPECT_EQ(error(Grey(801, 1001, 0)),
            "Width is too large after trimming whitespace. WxH: 801x1001, but maximum width is 800");
  EXPECT_THAT(error(Grey(800, 1001, 0)), EndsWith("but maximum height is 1000"));
  EXPECT_THAT(error(Grey(800, 1000, 0)), HasSubstr("(FDA): Not enough data"));
  EXPECT_THAT(error_of([] { Scorer(size_model("1.0")); }), HasSubstr("other measures than NFIQ 2's"));
}

std::string png_at(int ppi, bool tagged = true) {
  const auto bytes = encode_png(image_view(print_at(ppi).view()), tagged ? std::optional(ppi) : std::nullopt);
  return {bytes.begin(), bytes.end()};
}

class Nfiq2Run : public testing::Test {
 protected:
  /// The lines of the output, without the scratch folder's name.
  std::vector<std::string> lines(const Model& model = size_model()) {
    options.output = scratch.path("out.csv");
    summary = run(model, options);
    std::istringstream text(test::text_of(options.output));
    std::vector<std::string> all;
    for (std::string line; std::getline(text, line); all.push_back(line)) {
      if (line.find(scratch.path()) == 1) line.erase(1, scratch.path().size());
    }
    return all;
  }

  static inline const std::string kPrint = png_at(500);
  test::Scratch scratch;
  Options options;
  Summary summary;
};

TEST_F(Nfiq2Run, OneFileGivesABareScoreUnlessItCannotBeOpened) {
  options.paths = {scratch.write("a.png", kPrint)};
  EXPECT_THAT(lines(), ElementsAre("60"));
  options.paths = {scratch.write("tiny", "ab")};
  EXPECT_THAT(lines(), ElementsAre(R"("tiny",0,NA,"Error: Could not determine FileType",0,0)"));
}

TEST_F(Nfiq2Run, EveryRowHasEveryColumn) {
  options.paths = {scratch.write("a.png", kPrint), scratch.path("lost.png")};
  options.feedback = options.measures = options.times = options.quality_blocks = true;
  const std::vector<std::string> all = lines();
  for (const std::string& line : all) EXPECT_EQ(std::ranges::count(line, ','), 5 + 4 + 69 + 11 + 69);
  EXPECT_THAT(all, ElementsAre(HasSubstr("RidgeValleyUniformitySpeed,NFIQ2v2.3.0Speed,QB_FDA_Bin10_0"),
                               HasSubstr("\"a.png\",0,60,NA,0,0,70."), HasSubstr("ObjectDoesNotExist\",0,0,NA,NA")));
  EXPECT_EQ(std::pair(summary.scored, summary.failed), std::pair(1UL, 1UL));

  EXPECT_THAT(error_of([&] { lines(size_model("2.2")); }), HasSubstr("leave out -b"));
  options.quality_blocks = false;
  EXPECT_THAT(lines(size_model("2.2")).at(0), EndsWith("RidgeValleyUniformitySpeed"));
}

TEST_F(Nfiq2Run, ConversionsNeedConsent) {
  const std::vector<std::string> paths = {scratch.write("untagged.png", png_at(500, false)),
                                          scratch.write("fine.png", png_at(1000)),
                                          scratch.write("colour.ppm", "P6 2 2 255\n" + std::string(12, '\xFF'))};
  options.paths = paths;
  std::vector<std::string> questions;
  options.ask = [&](std::string_view question) { return questions.emplace_back(question), questions.size() == 1; };
  EXPECT_THAT(lines(), ElementsAre(kHeader, R"("untagged.png",0,60,NA,0,0)",
                                   R"("fine.png",0,NA,"Error: User chose not to re-sample image",0,0)",
                                   R"("colour.ppm",0,NA,"Error: User chose not to quantize image",0,0)"));
  EXPECT_THAT(questions,
              ElementsAre(EndsWith("captured at 500 PPI?"), HasSubstr("1000 PPI, not"), HasSubstr("quantize")));

  options.paths = {};
  options.lists = {scratch.write("list", paths[0] + "\r\n" + paths[1] + "\r\n" + paths[2])};
  EXPECT_THAT(lines(), ElementsAre(kHeader, HasSubstr("Error: Image is 72 PPI, not 500 PPI"), HasSubstr("1000 PPI"),
                                   HasSubstr("not 8 bit or 1 bitdepth")));
  options.force = true;
  EXPECT_THAT(lines(), ElementsAre(kHeader, R"("untagged.png",0,60,NA,0,0)", R"("fine.png",0,60,NA,0,1)",
                                   EndsWith("All image rows appear to be blank\",1,0")));
  EXPECT_EQ(questions.size(), 3);
}

TEST_F(Nfiq2Run, ThreadsKeepEveryRowInOrder) {
  const std::string print = scratch.write("a.png", kPrint);
  std::string list;
  for (int i = 0; i < 60; ++i) list += (i % 3 == 0 ? print : "lost-" + std::to_string(i)) + "\n";
  options.lists = {scratch.write("list", list)};
  const std::vector<std::string> expected = lines();
  options.threads = 4;
  EXPECT_EQ(lines(), expected);
  EXPECT_EQ(expected.size(), 61);
}

TEST_F(Nfiq2Run, FilesComeBeforeFoldersAndLinksDoNotLoop) {
  scratch.write("in/deep/b.png", kPrint);
  std::filesystem::create_directory_symlink("..", scratch.path("in/deep/up"));
  options.paths = {scratch.path("in/"), scratch.write("a.png", kPrint)};
  EXPECT_THAT(lines(), ElementsAre(kHeader, HasSubstr("a.png")));
  options.recursive = true;
  EXPECT_THAT(lines(), ElementsAre(kHeader, HasSubstr("a.png"), R"("in/deep/b.png",0,60,NA,0,0)"));
}

TEST_F(Nfiq2Run, RecordStoresAreRefusedAndMissingListsReported) {
  scratch.write("in/store/.rscontrol.prop", "");
  options.paths = {scratch.path("in/store")};
  EXPECT_THAT(error_of([&] { lines(); }), HasSubstr("record stores are not supported"));

  std::string warning;
  options.warn = [&](std::string_view problem) { warning = problem; };
  options.paths = {scratch.path("in")};
  options.lists = {"lost.txt"};
  options.recursive = true;
  EXPECT_THAT(lines(), ElementsAre(kHeader, HasSubstr("record stores are not supported")));
  EXPECT_THAT(warning, HasSubstr("lost.txt"));
}

TEST_F(Nfiq2Run, NamesStayText) {
  options.paths = {"=1+1", "a\",\"b"};
  EXPECT_THAT(lines(), ElementsAre(kHeader, HasSubstr(R"("./=1+1",0)"), HasSubstr(R"("a"",""b",0)")));
}

TEST_F(Nfiq2Run, TheOutputNeverReplacesAnInput) {
  const std::string print = scratch.write("a.png", kPrint);
  options.lists = {scratch.write("list", print)};
  for (const std::string& output : {print, options.lists[0], scratch.write("model.txt", "Path = a\nHash = b")}) {
    options.output = output;
    EXPECT_THAT(error_of([&] { run(size_model(), options); }), HasSubstr("would overwrite"));
  }
  EXPECT_EQ(read_file(print).size(), kPrint.size());
}

}  // namespace
}  // namespace ridgeq::nfiq2
