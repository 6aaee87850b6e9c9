#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>

namespace ridgeq::service {

/// The open connections, by their sockets. It keeps idle ones from filling the service, and tells when it may stop.
class Connections {
 public:
  explicit Connections(std::size_t most) : most_(most) {}

  /// Past the limit, this shuts down the connection that has been idle for longest.
  void open(int socket);
  /// Must come before the socket is closed, so that its number is never another's.
  void close(int socket);

  /// A connection is busy from the headers of a request that was accepted to the end of its reply.
  void set_busy(int socket, bool busy);

  /// Gives requests that are on their way a moment to come, and then waits until none is busy, for at most `most`.
  void wait_until_quiet(std::chrono::seconds most);

 private:
  using Clock = std::chrono::steady_clock;

  struct State {
    bool busy = false;
    Clock::time_point idle_since = Clock::now();
  };

  std::size_t most_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<int, State> open_;
};

}  // namespace ridgeq::service
