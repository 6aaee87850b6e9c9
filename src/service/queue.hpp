#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "service/api.hpp"

namespace ridgeq::service {

/// Runs jobs on a fixed set of threads, first come first served. Only these threads hold images' pixels, which keeps
/// memory level however many clients there are.
class Queue {
 public:
  explicit Queue(int threads);

  /// Blocks until `work` is done; gives nothing if no thread has begun it within `patience`. Rethrows what it throws.
  std::optional<Reply> run(std::function<Reply()> work, std::chrono::seconds patience);

 private:
  using Task = std::packaged_task<Reply()>;

  void serve(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<std::shared_ptr<Task>> waiting_;
  std::vector<std::jthread> threads_;
};

}  // namespace ridgeq::service
