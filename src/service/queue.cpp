#include "service/queue.hpp"

namespace ridgeq::service {

Queue::Queue(int threads) {
  for (int i = 0; i < threads; ++i) threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
}

std::optional<Reply> Queue::run(std::function<Reply()> work, std::chrono::seconds patience) {
  const auto task = std::make_shared<Task>(std::move(work));
  std::future<Reply> reply = task->get_future();
  {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(task);
  }
  arrived_.notify_one();
  if (reply.wait_for(patience) == std::future_status::timeout) {
    const std::lock_guard lock(mutex_);
    if (std::erase(waiting_, task) != 0) return std::nullopt;
  }
  return reply.get();
}

void Queue::serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (arrived_.wait(lock, stop, [this] { return !waiting_.empty(); })) {
    const std::shared_ptr<Task> task = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    (*task)();
    lock.lock();
  }
}

}  // namespace ridgeq::service
