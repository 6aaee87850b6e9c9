#include "ridgeq/model.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <libdeflate.h>

#include <cmath>
#include <limits>
#include <random>

#include "core/model/forest.hpp"
#include "support/scratch.hpp"

namespace ridgeq::model {
namespace {

using test::error_of;
using testing::HasSubstr;
using File = std::vector<std::uint8_t>;
constexpr int kLeaf = Forest::kLeaf;

File file_of(const Forest& forest, std::size_t measures) {
  return write_model_file({"name", "about", std::vector<MeasureName>(measures, {"iso", "2.3", "Mu"}), kForestKind,
                           pack_forest(forest, measures)});
}

/// Two trees: "the first is over 10", and "the second is over 0.1 and the first is at most 20".
const Forest kSmall = {{{0, 10}, {kLeaf, 0}, {kLeaf, 1}, {1, 0.1F}, {kLeaf, 0}, {0, 20}, {kLeaf, 1}, {kLeaf, 0}}};

/// Makes a changed file's checksum right again.
File resealed(File file) {
  const std::uint32_t checksum = libdeflate_crc32(0, &file[12], file.size() - 12);
  std::memcpy(&file[8], &checksum, 4);
  return file;
}

void grow(Forest& forest, int splits, std::mt19937& random) {
  if (splits == 0) return forest.nodes.push_back({kLeaf, static_cast<float>(random() % 2)});
  forest.nodes.push_back({static_cast<int>(random() % 69), std::uniform_real_distribution<float>()(random)});
  const int left = static_cast<int>(random() % splits);
  grow(forest, left, random);
  grow(forest, splits - 1 - left, random);
}

/// The leaf that `values` reach in the tree at `node`, which is left after that tree.
float walk(const Forest::Node*& node, const std::vector<double>& values) {
  const Forest::Node here = *node++;
  if (here.measure == kLeaf) return here.value;
  const float left = walk(node, values);
  const float right = walk(node, values);
  return static_cast<float>(values[here.measure]) <= here.value ? left : right;
}

TEST(Forest, GoesLeftUpToTheThresholdInBinary32) {
  const Model model = Model::from_memory(file_of(kSmall, 2));
  const auto score = [&model](double a, double b) { return model.score(std::vector{a, b}); };
  EXPECT_EQ(score(10, 0), 0);
  EXPECT_EQ(score(10.001, 0), 50);
  EXPECT_EQ(score(15, 0.100000003), 50);
  EXPECT_EQ(score(15, 0.2), 100);
  EXPECT_EQ(score(std::nan(""), std::numeric_limits<double>::infinity()), 50);
  EXPECT_THAT(error_of([&] { (void)model.score(std::vector{1.0}); }), HasSubstr("takes 2 measures, not 1"));
}

TEST(Forest, ScoresAreRoundedAndClamped) {
  const Model model = Model::from_memory(
      file_of({{{0, 0}, {kLeaf, -7}, {0, 1}, {kLeaf, 41.5F}, {kLeaf, 130}}, Forest::Aggregate::sum}, 1));
  EXPECT_EQ(model.predict(std::vector{0.5}), 41.5);
  EXPECT_EQ(model.score(std::vector{0.5}), 42);
  EXPECT_EQ(model.score(std::vector{0.0}), 0);
  EXPECT_EQ(model.score(std::vector{2.0}), 100);
}

TEST(Forest, PackingLosesNothing) {
  std::mt19937 random(1);
  Forest forest{{}, Forest::Aggregate::sum};
  for (int tree = 0; tree < 37; ++tree) grow(forest, tree * 5, random);
  const Model model = Model::from_memory(file_of(forest, 69));
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<double> values(69);
    for (double& value : values) value = std::uniform_real_distribution<>()(random);
    double sum = 0;
    for (const Forest::Node* node = forest.nodes.data(); node != &forest.nodes.back() + 1;) sum += walk(node, values);
    EXPECT_EQ(model.predict(values), sum);
  }
}

TEST(Forest, AnInvalidOneIsNotWritten) {
  EXPECT_THAT(error_of([] { pack_forest({{{0, 1}, {kLeaf, 0}}}, 1); }), HasSubstr("unfinished"));
  EXPECT_THAT(error_of([] { pack_forest(kSmall, 1); }), HasSubstr("no valid measure"));
}

// Never write this fixture again: it stands for the files that users already have.
TEST(ModelFile, OfFormat1OpensForEver) {
  const Model model = Model::open(RIDGEQ_SOURCE_DIR "/tests/model/format-1.rqm");
  EXPECT_EQ(model.name(), "fixture");
  EXPECT_EQ(model.measures(), (std::vector<MeasureName>{{"iso", "2.3", "Mu"}, {"iso", "2.3", "OCL_Bin10_Mean"}}));
  EXPECT_EQ(model.score(std::vector{5.0, 0.0}), 0);
  EXPECT_EQ(model.score(std::vector{15.0, 0.2}), 100);
  EXPECT_EQ(model.score(std::vector{25.0, 0.2}), 50);
}

TEST(ModelFile, AnyChangedByteOrShortCopyIsRefused) {
  const File file = file_of(kSmall, 2);
  EXPECT_EQ(Model::from_memory(file).to_bytes(), file);
  for (std::size_t i = 0; i < file.size(); ++i) {
    File changed = file;
    changed[i] ^= 0x10;
    const auto cause = HasSubstr(i < 4 ? "not a ridgeq model" : "damaged");
    EXPECT_THAT(error_of([&] { Model::from_memory(changed); }), cause);
    EXPECT_THAT(error_of([&] { Model::from_memory(Bytes(file).first(i)); }), cause);
  }
}

TEST(ModelFile, NonsenseWithARightChecksumIsRefusedOrScoresInRange) {
  const File file = file_of(kSmall, 2);
  int refused = 0;
  for (std::size_t i = 12; i < file.size(); ++i) {
    for (const std::uint8_t byte : {0x00, 0x01, 0x3F, 0x7F, 0xFF}) {
      File changed = file;
      changed[i] = byte;
      try {
        const Model model = Model::from_memory(resealed(changed));
        EXPECT_THAT(model.score(std::vector(model.measures().size(), 15.0)),
                    testing::AllOf(testing::Ge(0), testing::Le(100)));
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 200);
}

TEST(ModelFile, ALaterFormatOrKindAsksForAnUpdate) {
  File later = file_of(kSmall, 2);
  later[12] = 200;
  EXPECT_THAT(error_of([&] { Model::from_memory(resealed(later)); }), HasSubstr("has format 200"));
  EXPECT_THAT(error_of([] {
                Model::from_memory(write_model_file({"", "", {}, "oracle", {}}));
              }),
              HasSubstr("kind \"oracle\", which this ridgeq does not know; update"));
}

TEST(BuiltInModels, OpenByName) {
  for (const std::string& name : Model::built_in_names()) {
    if (name != "default") {
      EXPECT_FALSE(Model::open(name).measures().empty()) << name;
    }
  }
  EXPECT_THAT(error_of([] { Model::open("mclfik"); }), HasSubstr("one of: default"));
  EXPECT_THAT(error_of([] { Model::open("absent.rqm"); }), HasSubstr("No such file"));
}

}  // namespace
}  // namespace ridgeq::model
