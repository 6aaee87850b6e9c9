#include "io/hidden_name.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <mutex>
#include <random>
#include <vector>

#include "io/files.hpp"

namespace ridgeq {
namespace {

// A handler cannot wait for a mutex. It notes its signal, and whichever is next to get `names_in_use` ends the process:
// the handler itself, or the thread that was changing the names.
std::mutex changing;
std::atomic_flag names_in_use;
std::atomic<int> ending_signal;
constinit std::vector<const char*> names;

void end_if_signalled() {
  const int signal = ending_signal;
  if (signal == 0 || names_in_use.test_and_set()) return;
  for (const char* name : names) unlink(name);
  std::signal(signal, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
  _exit(128 + signal);  // A container's first process outlives its own signals.
}

void on_signal(int signal) {
  ending_signal = signal;
  end_if_signalled();
}

class NameChange {
 public:
  NameChange() {
    while (names_in_use.test_and_set()) pause();  // A handler on another thread is ending the process.
  }
  ~NameChange() {
    names_in_use.clear();
    end_if_signalled();
  }

 private:
  std::lock_guard<std::mutex> lock_{changing};
};

}  // namespace

void discard_output_on_signals() {
  struct sigaction ours {};
  ours.sa_handler = on_signal;
  ours.sa_flags = SA_RESTART;
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU}) {
    struct sigaction earlier {};
    if (sigaction(signal, nullptr, &earlier) == 0 && earlier.sa_handler == SIG_DFL) sigaction(signal, &ours, nullptr);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // The write fails instead, as on a full disk.
}

io::HiddenName::HiddenName(const std::filesystem::path& folder, const std::function<void(const char*)>& create) {
  std::random_device random;
  path_ = folder / fmt::format(".ridgeq-{:08x}{:08x}.part", random(), random());
  const NameChange change;
  names.reserve(names.size() + 1);
  create(c_str());
  names.push_back(c_str());
}

io::HiddenName::~HiddenName() {
  unlink(c_str());
  const NameChange change;
  std::erase(names, c_str());
}

}  // namespace ridgeq
