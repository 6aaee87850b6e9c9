#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string_view>
#include <vector>

#include "ridgeq/service.hpp"
#include "service/api.hpp"
#include "service/queue.hpp"

namespace ridgeq::service {

/// What all requests share.
struct Desk {
  Desk(const ServiceOptions& options, Model model);

  const ServiceOptions options;
  const Model model;
  const int threads;
  std::atomic<int> requests = 0;
  std::atomic<std::size_t> body_bytes = 0;
  Queue queue;
};

/// One HTTP request from its headers to its reply, within the service's limits.
class Request {
 public:
  Request(Desk& desk, std::string_view method, std::string_view path, const Query& query, std::size_t stated_length);
  Request(const Request&) = delete;
  Request& operator=(const Request&) = delete;
  ~Request() { release(); }

  /// Whether there is a reply without the rest of the body.
  [[nodiscard]] bool is_refused() const { return reply_ && reply_->status >= 400; }

  /// Whether it is to be assessed, and so counts against the limits.
  [[nodiscard]] bool is_accepted() const { return job_.has_value(); }

  /// Has `read` split the body, once that is whole.
  void take_as_form(std::function<Form(Bytes)> read) { read_form_ = std::move(read); }

  /// Takes more of the body. False once it is not worth waiting for the rest.
  bool append(std::string_view bytes);

  /// Waits for a thread, and does the job.
  Reply finish();

 private:
  [[nodiscard]] std::optional<Reply> refusal(std::size_t length) const;
  Reply run();
  void release();

  Desk& desk_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<Job> job_;  // Set while the request counts against the limits.
  std::vector<std::uint8_t> body_;
  std::function<Form(Bytes)> read_form_;
  std::optional<Reply> reply_;
};

}  // namespace ridgeq::service
