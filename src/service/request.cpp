#include "service/request.hpp"

#include <fmt/core.h>
#include <tbb/info.h>

#include <utility>

namespace ridgeq::service {
namespace {

constexpr std::size_t kMegabyte = 1'000'000;
constexpr std::int64_t kMegapixel = 1'000'000;
constexpr std::size_t kLargestBodiesAtOnce = 8;

Reply busy() { return error_reply(503, "the service is busy; try again in a moment"); }

}  // namespace

Desk::Desk(const ServiceOptions& options, Model model)
    : options(options),
      model(std::move(model)),
      threads(options.threads > 0 ? options.threads : tbb::info::default_concurrency()),
      queue(threads) {}

Request::Request(Desk& desk, std::string_view method, std::string_view path, const Query& query,
                 std::size_t stated_length)
    : desk_(desk) {
  if (method == "OPTIONS" && !desk.options.allowed_origins.empty()) {
    reply_ = Reply{.status = 204, .body = {}};  // A browser asks first whether another origin may call.
    return;
  }
  if (!takes_images(path)) {
    reply_ = document(path).value_or(error_reply(404, "there is nothing at this path; /openapi.json lists them"));
    if (!is_refused() && method != "GET" && method != "HEAD") reply_ = error_reply(405, "use GET");
    return;
  }
  if (method != "POST") {
    reply_ = error_reply(405, "use POST, with the file's bytes or a form as the body");
    return;
  }
  try {
    job_.emplace(path, query, desk.model, desk.options.max_megapixels * kMegapixel);
    ++desk.requests;
    reply_ = refusal(stated_length);
    if (!reply_ && desk.requests > desk.threads + desk.options.max_waiting) reply_ = busy();
  } catch (const Error& error) {
    reply_ = error_reply(400, error.what());
  }
  if (reply_) release();
}

std::optional<Reply> Request::refusal(std::size_t length) const {
  const ServiceOptions& limits = desk_.options;
  if (length > limits.max_body_megabytes * kMegabyte) {
    return error_reply(413,
                       fmt::format("the file is larger than {} MB; send a smaller one", limits.max_body_megabytes));
  }
  if (std::chrono::steady_clock::now() - start_ > std::chrono::seconds(limits.timeout_seconds)) {
    return error_reply(408, fmt::format("the file took more than {} s to arrive; send it again, or a smaller one",
                                        limits.timeout_seconds));
  }
  if (desk_.body_bytes > kLargestBodiesAtOnce * limits.max_body_megabytes * kMegabyte) return busy();
  return std::nullopt;
}

// A reply cannot be sent in the middle of a body, so a refused one is read on and dropped, for a while.
bool Request::append(std::string_view bytes) {
  if (!reply_) reply_ = refusal(body_.size() + bytes.size());
  if (reply_) {
    release();
    return std::chrono::steady_clock::now() - start_ < 2 * std::chrono::seconds(desk_.options.timeout_seconds);
  }
  body_.insert(body_.end(), bytes.begin(), bytes.end());
  desk_.body_bytes += bytes.size();
  return true;
}

Reply Request::run() try {
  return read_form_ ? job_->run(read_form_(body_)) : job_->run(body_);
} catch (const Error& error) {
  return error_reply(400, error.what());
}

Reply Request::finish() {
  if (!reply_) reply_ = desk_.queue.run([this] { return run(); }, std::chrono::seconds(desk_.options.timeout_seconds));
  release();
  return std::move(reply_).value_or(busy());
}

void Request::release() {
  if (!job_) return;
  job_.reset();
  --desk_.requests;
  desk_.body_bytes -= std::exchange(body_, {}).size();
}

}  // namespace ridgeq::service
