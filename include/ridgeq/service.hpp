#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ridgeq/export.h"
#include "ridgeq/model.hpp"

namespace ridgeq {

struct ServiceOptions {
  std::string host = "127.0.0.1";
  int port = 8080;          ///< 0 takes any free port.
  std::string certificate;  ///< A PEM file. With `key`, the service speaks TLS.
  std::string key;
  int threads = 0;  ///< Images assessed at once; 0 is one a core.
  int max_body_megabytes = 64;
  int max_megapixels = 256;
  int max_waiting = 128;     ///< Requests that are being sent or wait for a thread.
  int timeout_seconds = 30;  ///< For sending a request, and again for waiting.
  /// Other sites whose pages may read the replies, such as "https://app.example", or "*" for any.
  std::vector<std::string> allowed_origins{};
};

/// The HTTP service and its page. It answers on threads of its own for as long as it lives. It stores and logs nothing.
class RIDGEQ_API Service {
 public:
  /// Throws Error if it cannot listen.
  Service(const ServiceOptions& options, const Model& model);
  /// Takes no further connections, and finishes the requests that it has accepted.
  ~Service();

  [[nodiscard]] std::string url() const;

 private:
  class Server;
  std::unique_ptr<Server> server_;
};

}  // namespace ridgeq
