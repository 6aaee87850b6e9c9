#include "io/listing.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <thread>

#include "io/output_folder.hpp"
#include "io/parallel.hpp"
#include "io/text.hpp"
#include "support/scratch.hpp"

namespace ridgeq {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

Inputs inputs_of(std::vector<std::string> paths, bool recursive = false) {
  return {std::move(paths), {}, recursive, {}};
}

TEST(Files, AreRefusedPastTheLimitEvenWithoutASize) {
  const test::Scratch scratch;
  EXPECT_EQ(read_file(scratch.write("five", "12345"), 5).size(), 5U);
  EXPECT_THROW(read_file(scratch.path("five"), 4), TooLarge);
  EXPECT_THROW(read_file("/dev/zero", 100000), TooLarge);
  EXPECT_THAT(test::error_of([&] { read_file(scratch.path("none")); }), HasSubstr("No such file"));
}

TEST(Listing, SortsFoldersAndSkipsWhatIsNoImage) {
  const test::Scratch scratch;
  for (const char* name : {"b.JPG", "a", "notes.txt", ".hidden.png", "sub/c.png"}) scratch.write(name, "x");
  fs::create_directory_symlink(scratch.path(), scratch.path("sub/loop"));
  EXPECT_THAT(all_files(inputs_of({scratch.path(), "missing"})),
              ElementsAre(scratch.path("a"), scratch.path("b.JPG"), "missing"));
  EXPECT_THAT(all_files(inputs_of({scratch.path()}, true)),
              ElementsAre(scratch.path("a"), scratch.path("b.JPG"), scratch.path("sub/c.png")));
}

TEST(Listing, ReadsListsAfterPaths) {
  const test::Scratch scratch;
  Inputs inputs = inputs_of({"first"});
  inputs.lists = {scratch.write("one.txt", "a.png\r\n\r\nb.png\r\n"), scratch.write("two.txt", "c.png")};
  EXPECT_THAT(all_files(inputs), ElementsAre("first", "a.png", "b.png", "c.png"));
  EXPECT_EQ(count_files(inputs), 4U);
}

TEST(Listing, RefusesAnOutputThatIsAnInput) {
  const test::Scratch scratch;
  Inputs inputs = inputs_of({scratch.path()});
  inputs.output = scratch.write("a.png", "x");
  EXPECT_THAT(test::error_of([&] { all_files(inputs); }), HasSubstr("is an input"));
}

const io::Naming kNaming{"test",
                         [](std::string_view name) -> std::optional<std::pair<std::string_view, int>> {
                           if (!io::take_off(name, "-1.png")) return std::nullopt;
                           return std::pair(name, 1);
                         },
                         "-1.png"};

std::string name_for(const std::string& input, io::OutputFolder& folder) {
  return folder.claim({input, {}}).write({{"-1.png", {}}}, {}).front().filename();
}

TEST(OutputFolder, KeepsResultsApartAndOffInputs) {
  const test::Scratch scratch;
  io::OutputFolder folder(scratch.path(), inputs_of({scratch.write("b-1.png", "x")}), kNaming, false);
  EXPECT_EQ(name_for("x/a.jpg", folder), "a-1.png");
  EXPECT_EQ(name_for("y/A.png", folder), "A~2-1.png");
  EXPECT_EQ(name_for("a~2.png", folder), "a~2~2-1.png");
  EXPECT_EQ(name_for("b.jpg", folder), "b~2-1.png");
}

TEST(OutputFolder, CutsLongStemsBetweenCharacters) {
  const test::Scratch scratch;
  io::OutputFolder folder(scratch.path(), {}, kNaming, false);
  const std::string start(224, 'a');
  EXPECT_EQ(name_for(start + "é1.png", folder), start + "-1.png");
  EXPECT_EQ(name_for(start + "é2.png", folder), start + "~2-1.png");
}

TEST(Text, StaysTextInASpreadsheet) {
  EXPECT_EQ(io::csv_field("a.png"), "a.png");
  EXPECT_EQ(io::csv_field("-"), "-");
  EXPECT_EQ(io::csv_field("a,\"b\""), "\"a,\"\"b\"\"\"");
  EXPECT_EQ(io::csv_field("=1+1"), "'=1+1");
  for (const char* name : {"=x", "'=x", "'x", "@x", "x"})
    EXPECT_EQ(io::without_formula_guard(io::csv_field(name)), name);
  EXPECT_EQ(printable("a\n\033"), "a\\x0a\\x1b");
}

TEST(Parallel, FinishesInOrder) {
  std::vector<int> finished;
  int given = 0;
  io::run_in_order(2, [&]() -> io::Task {
    if (given == 50) return {};
    return [&, index = given++] {
      std::this_thread::sleep_for(std::chrono::microseconds(index % 7 == 0 ? 2000 : 0));
      return [&, index] { finished.push_back(index); };
    };
  });
  std::vector<int> expected(50);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(finished, expected);
}

TEST(Parallel, StopsAtAnExceptionInAnyStageAndFreesTheRest) {
  for (int stage = 0; stage < 3; ++stage) {
    const auto held = std::make_shared<int>();
    int given = 0;
    const auto pass = [stage](int here, int index) {
      std::this_thread::sleep_for(std::chrono::microseconds(index == 30 ? 5000 : 100));
      if (here == stage && index == 30) throw Error("stopped");
    };
    const auto next = [&]() -> io::Task {
      pass(0, ++given);
      return [&, held, index = given] {
        pass(1, index);
        return [&, held, index] { pass(2, index); };
      };
    };
    EXPECT_EQ(test::error_of([&] { io::run_in_order(2, next); }), "stopped");
    EXPECT_EQ(held.use_count(), 1) << stage;
  }
}

#ifdef __SANITIZE_THREAD__
// What the sanitizer is told of oneTBB must not hide a race between two tasks.
TEST(ParallelDeathTest, TheSanitizerStillSeesRaces) {
  if (std::thread::hardware_concurrency() < 2) GTEST_SKIP() << "needs two cores";
  int shared = 0;
  const auto race = [&shared](std::size_t) {
    ++shared;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  };
  EXPECT_DEATH(io::parallel_for(2, 100, race), "data race");
  int given = 0;
  const auto next = [&]() -> io::Task {
    if (++given == 100) return {};
    return [&] { return race(0), [] {}; };
  };
  EXPECT_DEATH(io::run_in_order(2, next), "data race");
}
#endif

}  // namespace
}  // namespace ridgeq
