#include "progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <string>

namespace ridgeq::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kBarWidth = 30;
constexpr std::chrono::milliseconds kRedrawInterval{100};

void log_tenths(std::string_view stage, std::size_t done, std::size_t total) {
  if (total > 0 && done > 0 && done * 10 / total != (done - 1) * 10 / total) {
    fmt::print(stderr, "{}: {} of {}\n", stage, done, total);
  }
}

}  // namespace

void erase_progress_bar() {
  static const bool is_terminal = isatty(STDERR_FILENO) != 0;
  if (is_terminal) fmt::print(stderr, "\r\033[K");
}

Progress progress_bar(bool log) {
  if (isatty(STDERR_FILENO) == 0) return log ? Progress(log_tenths) : Progress();
  return [drawn = Clock::now()](std::string_view stage, std::size_t done, std::size_t total) mutable {
    if (done == total) return erase_progress_bar();
    if (Clock::now() - drawn < kRedrawInterval) return;
    drawn = Clock::now();
    if (total == 0) return fmt::print(stderr, "\r\033[K{} {}\r", stage, done);
    fmt::print(stderr, "\r\033[K{} [{:<{}}] {}/{}\r", stage, std::string(done * kBarWidth / total, '#'), kBarWidth,
               done, total);
  };
}

}  // namespace ridgeq::cli
