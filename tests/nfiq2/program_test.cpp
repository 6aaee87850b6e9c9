#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdio>
#include <set>
#include <sstream>

#include "support/reading.hpp"
#include "support/scratch.hpp"
#include "support/shared_data.hpp"

namespace ridgeq::nfiq2 {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Pair;

/// The exit status and all the output of a shell command, run in `folder` with our programs on the path.
std::pair<int, std::string> shell(const fs::path& folder, const std::string& command) {
  const std::string line =
      fmt::format("cd '{}' && PATH='" RIDGEQ_BUILD_DIR "':$PATH && ({}) 2>&1 </dev/null", folder.string(), command);
  std::FILE* pipe = popen(line.c_str(), "r");
  std::string output;
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;) output += static_cast<char>(c);
  const int status = pclose(pipe);
  return {WEXITSTATUS(status), output};
}

class Nfiq2Program : public testing::Test {
 protected:
  std::pair<int, std::string> run(const std::string& command) { return shell(scratch.path(), command); }

  /// Unpacks one of NIST's models into the scratch folder.
  void unpack(const std::string& edition) {
    const std::string name = test::shared_data() / "nist-models" / edition / "nist_plain_tir-ink";
    ASSERT_THAT(run(fmt::format("cp -f '{0}.txt' . && xz -dc '{0}.yaml.xz' > nist_plain_tir-ink.yaml", name)),
                Pair(0, ""));
  }

  /// Every row of NIST's that has a score must be among ours, byte for byte.
  void expect_nists_rows(const std::string& set, const std::string& arguments, const std::string& reference) {
    const std::string command = fmt::format("nfiq2 -F -m '{}' {}", scratch.path("nist.rqm"), arguments);
    std::istringstream output(shell(test::shared_data() / set, command).second);
    std::set<std::string> ours;
    for (std::string line; std::getline(output, line);) ours.insert(line);

    std::istringstream theirs(test::text_of(test::shared_data() / "reference" / fs::path(set).filename() / reference));
    for (std::string line; std::getline(theirs, line);) {
      if (line.find(",NA,\"Error") == std::string::npos) {
        ASSERT_TRUE(ours.contains(line)) << set << ": " << line;
      }
    }
  }

  test::Scratch scratch;
};

TEST_F(Nfiq2Program, KeepsNistsExitStatuses) {
  const std::string fixture = "-m '" RIDGEQ_SOURCE_DIR "/tests/model/format-1.rqm'";
  EXPECT_THAT(run("nfiq2"), Pair(0, HasSubstr("Examples:\n  ridgeq nfiq2")));
  EXPECT_THAT(run("ridgeq nfiq2 lost.png " + fixture), Pair(0, HasSubstr("ObjectDoesNotExist")));
  EXPECT_THAT(run("nfiq2 -x a.png"), Pair(1, HasSubstr("--help")));
  EXPECT_THAT(run("nfiq2 a.png -m"), Pair(1, HasSubstr("requires an argument")));
  EXPECT_THAT(run("nfiq2 -j 2 a.png"), Pair(1, HasSubstr("-j needs a list")));
  EXPECT_THAT(run("nfiq2 -m lost.txt a.png"), Pair(1, HasSubstr("lost.txt")));
  EXPECT_THAT(run("nfiq2 -o lost/out.csv a.png " + fixture), Pair(1, HasSubstr("cannot write")));
}

TEST_F(Nfiq2Program, AsksAgainUntilItUnderstands) {
  scratch.write("white.pgm", "P5 2 2 255\n\xFF\xFF\xFF\xFF");
  EXPECT_THAT(
      run("printf 'what\\nYes\\n' | nfiq2 white.pgm -m '" RIDGEQ_SOURCE_DIR "/tests/model/format-1.rqm'").second,
      testing::ContainsRegex("\\[N\\]\\): The resolution.*\\[N\\]\\): Error: .* appear to be blank\n"));
}

TEST_F(Nfiq2Program, PrintsWhatNistsToolDoesWithItsModels) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::string example = test::shared_data() / "odd-prints/sfinge-1.png";
  for (const auto& [edition, reference, score] :
       {std::tuple{"2.2", "nfiq22.csv", "64\n"}, {"2.3", "nfiq23.csv", "54\n"}}) {
    unpack(edition);
    EXPECT_THAT(run("nfiq2 -F '" + example + "'"), Pair(0, score)) << "the model is found in the working folder";
    ASSERT_EQ(run("ridgeq convert nist_plain_tir-ink.txt --out nist.rqm").first, 0);
    expect_nists_rows("odd-prints", "-av *.png", reference);
    for (const auto& set : fs::directory_iterator(test::shared_data() / "prints")) {
      expect_nists_rows("prints" / set.path().filename(), "-av *.png", reference);
    }
  }
  expect_nists_rows("odd-prints", "-b *.png", "nfiq23-mapped.csv");
  expect_nists_rows("formats", "-av */*", "nfiq23.csv");
}

}  // namespace
}  // namespace ridgeq::nfiq2
