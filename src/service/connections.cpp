#include "service/connections.hpp"

#include <sys/socket.h>

#include <algorithm>

namespace ridgeq::service {
namespace {

constexpr std::chrono::milliseconds kMomentForARequest{1000};

}  // namespace

void Connections::open(int socket) {
  const std::lock_guard lock(mutex_);
  open_[socket] = {};
  if (open_.size() <= most_) return;
  const auto oldest = std::ranges::min_element(
      open_, {}, [](const auto& entry) { return std::pair(entry.second.busy, entry.second.idle_since); });
  shutdown(oldest->first, SHUT_RDWR);
  open_.erase(oldest);
}

void Connections::close(int socket) {
  const std::lock_guard lock(mutex_);
  open_.erase(socket);
  changed_.notify_all();
}

void Connections::set_busy(int socket, bool busy) {
  const std::lock_guard lock(mutex_);
  if (const auto found = open_.find(socket); found != open_.end()) found->second = {busy};
  changed_.notify_all();
}

void Connections::wait_until_quiet(std::chrono::seconds most) {
  const Clock::time_point start = Clock::now();
  const auto is_busy = [](const auto& entry) { return entry.second.busy; };
  std::unique_lock lock(mutex_);
  changed_.wait_until(lock, start + kMomentForARequest, [this] { return open_.empty(); });
  changed_.wait_until(lock, start + most, [&] { return std::ranges::none_of(open_, is_busy); });
}

}  // namespace ridgeq::service
