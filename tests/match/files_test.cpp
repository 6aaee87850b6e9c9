#include <gmock/gmock.h>

#include <algorithm>

#include "io/files.hpp"
#include "io/table.hpp"
#include "lab/synth/population.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/lab/match.hpp"
#include "support/scratch.hpp"
#include "support/shared_data.hpp"

namespace ridgeq::match {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class CompareFiles : public testing::Test {
 protected:
  /// Writes a_1.png, a_2.png and b_1.png.
  CompareFiles() {
    static const auto kPrints = [] {
      synth::Options good;
      good.kind = synth::Kind::print;
      good.quality = {90, 100};
      const synth::Finger a = synth::make_finger(good, 0);
      const auto png = [&](const synth::Finger& finger, int capture) {
        return encode_png(image_view(synth::scan(good, finger, capture).image), 500);
      };
      return std::array{png(a, 0), png(a, 1), png(synth::make_finger(good, 1), 0)};
    }();
    options.folder = scratch.path("prints");
    options.out = scratch.path("out.csv");
    options.threads = 1;
    std::filesystem::create_directory(options.folder);
    for (int i = 0; const char* name : {"a_1.png", "a_2.png", "b_1.png"})
      write_file(scratch.path("prints/") + name, kPrints.at(i++));
  }

  /// The output, with each score as a word.
  std::vector<std::string> rows() {
    summary = compare_files(options);
    io::TableReader table(options.out, {{"probe"}});
    EXPECT_THAT(table.header(), ElementsAre("probe", "reference", "mated", "score"));
    std::vector<std::string> found;
    while (table.next()) {
      const auto score = table.number(3);
      std::string& row = found.emplace_back();
      for (int column = 0; column < 3; ++column) (row += table.text(column)) += ' ';
      row += !score ? "none" : *score > 30 ? "high" : "low";
    }
    return found;
  }

  std::string error() {
    return test::error_of([&] { compare_files(options); });
  }

  test::Scratch scratch;
  Options options;
  Summary summary;
};

TEST_F(CompareFiles, ComparesEachPairOnceWithAnyNumberOfThreads) {
  EXPECT_THAT(rows(), ElementsAre("a_1.png a_2.png 1 high", "a_1.png b_1.png 0 low", "a_2.png b_1.png 0 low"));
  EXPECT_EQ(summary.comparisons, 3U);
  const auto alone = read_file(options.out);
  options.threads = 3;
  compare_files(options);
  EXPECT_EQ(read_file(options.out), alone);
}

TEST_F(CompareFiles, FollowsATableOfPairsAsASpreadsheetSavesIt) {
  options.pairs = scratch.write(
      "pairs.csv",
      "My pairs\r\nReference;Probe;Mated\r\na_1.png;a_2;\r\n;;\r\nb_1.png;a_1.png;yes\r\nlost_1.png;a_1.png;0\r\n");
  EXPECT_THAT(rows(), ElementsAre("a_2 a_1.png 1 high", "a_1.png b_1.png 1 low", "a_1.png lost_1.png 0 none"));
  EXPECT_THAT(summary.errors, ElementsAre(HasSubstr("lost_1.png")));
}

TEST_F(CompareFiles, GoesOnPastBadFilesAndOddNames) {
  std::filesystem::rename(scratch.path("prints/a_2.png"), scratch.path("prints/=odd, name.png"));
  scratch.write("prints/b_1.png", "not an image");
  EXPECT_THAT(rows(),
              ElementsAre("=odd, name.png a_1.png  high", "=odd, name.png b_1.png  none", "a_1.png b_1.png 0 none"));
  EXPECT_THAT(summary.errors, ElementsAre(HasSubstr("b_1.png")));
  EXPECT_THAT(summary.notes, ElementsAre(HasSubstr("FINGER_CAPTURE")));
}

TEST_F(CompareFiles, ComparesPhotosWithPrints) {
  synth::Options good;
  good.quality = {95, 100};
  const auto photo = synth::photograph(good, synth::make_finger(good, 0), 0);
  options.references = options.folder;
  options.folder = scratch.path("photos");
  std::filesystem::create_directory(options.folder);
  write_file(scratch.path("photos/a_1.jpg"), encode_jpeg(photo.image.view()));
  const std::string probe = scratch.path("photos/a_1.jpg ") + options.references;
  EXPECT_THAT(rows(), ElementsAre(probe + "/a_1.png 1 high", probe + "/a_2.png 1 high", probe + "/b_1.png 0 low"));
}

TEST_F(CompareFiles, RefusesToOverwriteInputsOrToCompareNothing) {
  options.out = scratch.path("prints/a_1.png");
  EXPECT_THAT(error(), HasSubstr("is an input"));
  options.out = options.pairs = scratch.write("pairs.csv", "probe,reference\na_1.png,a_2.png\n");
  EXPECT_THAT(error(), HasSubstr("is an input"));
  options.pairs = scratch.write("empty.csv", "probe,reference\n");
  EXPECT_THAT(error(), HasSubstr("no pairs"));
  options.pairs.clear();
  options.folder = scratch.path("missing");
  EXPECT_THAT(error(), HasSubstr("give a folder"));
  std::filesystem::create_directory(options.folder);
  EXPECT_THAT(error(), HasSubstr("no two captures"));
}

TEST_F(CompareFiles, MakesFewErrorsOnRealDistortedPrints) {
  SKIP_WITHOUT_SHARED_DATA();
  options.folder = test::shared_data() / "prints" / "fvc2004-db1-b";
  options.pairs = test::shared_data() / "reference" / "fvc2004-db1-b" / "nbis.csv";
  compare_files(options);
  std::array<int, 2> count{}, wrong{};
  for (io::TableReader table(options.out, {{"probe"}}); table.next();) {
    const bool mated = table.flag(2).value();
    ++count.at(mated);
    wrong.at(mated) += (table.number(3).value() > 6) != mated ? 1 : 0;
  }
  EXPECT_LT(wrong[0], 0.02 * count[0]);
  EXPECT_LT(wrong[1], 0.04 * count[1]);
}

}  // namespace
}  // namespace ridgeq::match
