#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>
#include <thread>

#include "io/files.hpp"
#include "support/reading.hpp"
#include "support/scratch.hpp"

namespace {
bool has_unnamed_files = true;
}

extern "C" int __real_open(const char* path, int flags, ...);
extern "C" int __wrap_open(const char* path, int flags, mode_t mode) {
  if (has_unnamed_files || (flags & O_TMPFILE) != O_TMPFILE) return __real_open(path, flags, mode);
  errno = EOPNOTSUPP;
  return -1;
}

namespace ridgeq {
namespace {

namespace fs = std::filesystem;
using test::text_of;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::KilledBySignal;

/// A folder that holds out.csv, on a file system with or without unnamed files.
class OutputDeathTest : public testing::TestWithParam<bool> {
 protected:
  OutputDeathTest() { has_unnamed_files = GetParam(); }
  ~OutputDeathTest() override { has_unnamed_files = true; }

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> found;
    for (const fs::path& entry : fs::directory_iterator(scratch.path())) found.push_back(entry.filename());
    return found;
  }

  void expect_untouched() const {
    EXPECT_THAT(names(), ElementsAre("out.csv"));
    EXPECT_EQ(text_of(path), "old");
  }

  void write_until(int signal) const {
    OutputFile file(path);
    file.write(std::string(100000, 'x'));
    std::raise(signal);
    file.commit();
  }

  const test::Scratch scratch;
  const std::string path = scratch.write("out.csv", "old");
};

INSTANTIATE_TEST_SUITE_P(, OutputDeathTest, testing::Bool());

TEST_P(OutputDeathTest, ReplacesAFileOnlyWhenCommittedAndKeepsItsPermissions) {
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
  OutputFile(path).write("half");
  expect_untouched();
  write_file(path, "new");
  EXPECT_THAT(names(), ElementsAre("out.csv"));
  EXPECT_EQ(text_of(path), "new");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_P(OutputDeathTest, ASignalLeavesNothing) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    EXPECT_EXIT((std::signal(signal, SIG_DFL), discard_output_on_signals(), write_until(signal)),
                KilledBySignal(signal), "");
    expect_untouched();
  }
}

TEST_P(OutputDeathTest, AKillLeavesNothingWhereFilesNeedNoName) {
  const int unnamed = open(scratch.path().c_str(), O_TMPFILE | O_WRONLY, 0600);
  EXPECT_EXIT(write_until(SIGKILL), KilledBySignal(SIGKILL), "");
  EXPECT_EQ(names().size(), unnamed >= 0 ? 1U : 2U);
  EXPECT_EQ(text_of(path), "old");
  if (unnamed >= 0) close(unnamed);
}

TEST_P(OutputDeathTest, ASignalAmongBusyThreadsLeavesNothing) {
  const auto write_until_stopped = [this](int microseconds) {
    discard_output_on_signals();
    const auto write_on = [this] {
      while (true) write_file(path, "old");
    };
    const std::jthread first(write_on), second(write_on);
    std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
    std::raise(SIGTERM);
  };
  for (int round = 0; round < 40; ++round) {
    EXPECT_EXIT(write_until_stopped(500 + 37 * round), KilledBySignal(SIGTERM), "");
    expect_untouched();
  }
}

TEST_P(OutputDeathTest, AnIgnoredSignalStaysIgnored) {
  EXPECT_EXIT((std::signal(SIGHUP, SIG_IGN), discard_output_on_signals(), write_until(SIGHUP), _exit(0)),
              testing::ExitedWithCode(0), "");
  EXPECT_EQ(fs::file_size(path), 100000U);
}

TEST_P(OutputDeathTest, NoRoomIsAnErrorAndLeavesNothing) {
  const auto write_past_the_limit = [this] {
    discard_output_on_signals();
    const rlimit limit{1000, 1000};
    setrlimit(RLIMIT_FSIZE, &limit);
    std::cerr << test::error_of([this] { write_file(path, std::string(2000, 'x')); });
    _exit(0);
  };
  EXPECT_EXIT(write_past_the_limit(), testing::ExitedWithCode(0), "cannot write .*out.csv: File too large");
  expect_untouched();
}

TEST(OutputFile, ReportsAFullDisk) {
  EXPECT_THAT(test::error_of([] { write_file("/dev/full", "text"); }), HasSubstr("No space left"));
}

TEST(OutputFile, WritesThroughLinks) {
  const test::Scratch scratch;
  fs::create_symlink("target", scratch.path("link"));
  for (const char* text : {"new", "replaced"}) {
    write_file(scratch.path("link"), text);
    EXPECT_EQ(text_of(scratch.path("target")), text);
  }
}

TEST(OutputFile, RefusesAtOnceWhatItCouldNotName) {
  const test::Scratch scratch;
  fs::create_symlink("loop", scratch.path("loop"));
  const auto refusal = [&](const std::string& name) { return test::error_of([&] { OutputFile{scratch.path(name)}; }); };
  EXPECT_THAT(refusal("loop"), HasSubstr("symbolic links"));
  EXPECT_THAT(refusal(std::string(256, 'a')), HasSubstr("too long"));
  EXPECT_THAT(refusal("none/out.csv"), HasSubstr("No such file"));
  EXPECT_THAT(refusal("."), HasSubstr("directory"));
}

TEST(OutputFile, AddsToAFileThatTheShellHasOpened) {
  const test::Scratch scratch;
  const int log = open(scratch.write("log", "first ").c_str(), O_WRONLY | O_APPEND);
  write_file("/dev/fd/" + std::to_string(log), "second");
  close(log);
  EXPECT_EQ(text_of(scratch.path("log")), "first second");
}

}  // namespace
}  // namespace ridgeq
