#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <md5.h>

#include "forests.hpp"
#include "io/files.hpp"
#include "nfiq2/measures/names.hpp"
#include "ridgeq/model.hpp"
#include "support/scratch.hpp"

namespace ridgeq::model {
namespace {

using test::error_of;
using test::kNewLayout;
using test::kOldLayout;
using testing::HasSubstr;

class NistModel : public testing::Test {
 protected:
  /// Writes a forest and its information file, which ends in `lines`.
  std::string write(std::string_view forest, const std::string& lines = "Edition = 2.3") {
    char hash[MD5_DIGEST_STRING_LENGTH];
    MD5Data(reinterpret_cast<const std::uint8_t*>(forest.data()), forest.size(), hash);
    scratch.write("models/forest.yaml", forest);
    return scratch.write("models/info.txt",
                         "Name = A = B\r\n\r\n Path=forest.yaml \r\nHash = " + std::string(hash) + "\n" + lines);
  }

  std::string error_with(std::string_view from, std::string_view to) {
    std::string forest(kNewLayout);
    forest.replace(forest.find(from), from.size(), to);
    return error_of([&] { Model::open(write(forest)); });
  }

  static int score(const Model& model, double mean_grey) {
    std::vector<double> values(measures::iso::kCount);
    values[measures::iso::kMeanGrey] = mean_grey;
    return model.score(values);
  }

  test::Scratch scratch;
};

TEST_F(NistModel, BothLayoutsLoadAndConvert) {
  for (const std::string_view layout : {kNewLayout, kOldLayout}) {
    const Model model = Model::from_memory(Model::open(write(layout)).to_bytes());
    EXPECT_EQ(model.name(), "A = B");
    EXPECT_EQ(model.measures().at(30), (MeasureName{"iso", "2.3", "Mu"}));
    EXPECT_EQ(score(model, 119), 50);
    EXPECT_EQ(score(model, 119.1), 100);
  }
}

TEST_F(NistModel, TheEditionIsNeverGuessed) {
  const std::string path = write(kOldLayout, "");
  EXPECT_THAT(error_of([&] { Model::open(path); }), HasSubstr("edition is unknown"));
  EXPECT_THAT(error_of([&] { Model::open(path, "2.4"); }), HasSubstr("must be 2.2 or 2.3"));
  EXPECT_EQ(score(Model::open(path, "2.2"), 200), 2) << "edition 2.2 counts votes, whatever the number of trees";
  EXPECT_EQ(score(Model::open(scratch.path("models/forest.yaml"), "2.3"), 200), 100);
  EXPECT_THAT(error_of([&] { Model::open(write(kOldLayout), "2.2"); }), HasSubstr("edition 2.3, not 2.2"));

  write_file(scratch.path("compact.rqm"), Model::open(write(kOldLayout)).to_bytes());
  EXPECT_THAT(error_of([&] { Model::open(scratch.path("compact.rqm"), "2.2"); }), HasSubstr("edition 2.3, not 2.2"));
}

TEST_F(NistModel, AFaultyInformationFileIsExplained) {
  const auto error = [&](const std::string& lines) { return error_of([&] { Model::open(write(kNewLayout, lines)); }); };
  EXPECT_THAT(error("Hash = 0123"), HasSubstr("not 0123"));
  EXPECT_THAT(error("Path = lost.yaml"), HasSubstr("lost.yaml: No such file"));
  EXPECT_THAT(error_of([&] { Model::open(scratch.write("a.txt", "Path = x")); }), HasSubstr("\"Hash = \""));
  EXPECT_THAT(error_of([&] { Model::open(scratch.write("a.txt", "a shopping list")); }), HasSubstr("neither"));
}

TEST_F(NistModel, AFaultyForestIsExplained) {
  EXPECT_THAT(error_with("ntrees: 2", "ntrees: 3"), HasSubstr("trees are missing"));
  EXPECT_THAT(error_with(" var_count: 69", " var_count: 12"), HasSubstr("takes 12 measures"));
  EXPECT_THAT(error_with("var:30", "var:69"), HasSubstr("no valid variable"));
  EXPECT_THAT(error_with("le:119.", "in:[ 1 ]"), HasSubstr("no threshold"));
  EXPECT_THAT(error_with("le:119.", "le:.Nan"), HasSubstr("number cannot be read"));
  EXPECT_THAT(error_with("depth: 1", "depth: 2"), HasSubstr("do not form trees"));
  EXPECT_THAT(error_with(" trees:", " shrubs:"), HasSubstr("no OpenCV random trees"));
  EXPECT_THAT(error_with("---", std::string(200'000, '-')), HasSubstr("not OpenCV's YAML"));
}

}  // namespace
}  // namespace ridgeq::model
