#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "ridgeq/files.hpp"
#include "ridgeq/service.hpp"
#include "service/connections.hpp"
#include "service/form.hpp"
#include "service/origins.hpp"
#include "service/request.hpp"

namespace ridgeq {
namespace {

using service::Reply;
using service::Request;

// Beyond the requests that may wait: room for idle connections, and for telling others that the service is busy.
constexpr unsigned kSpareConnections = 256;
// Beyond those: room for the ones that were shut down, until their threads have ended.
constexpr unsigned kClosingConnections = 512;

/// What the callbacks of the HTTP library share.
struct WebSite {
  WebSite(const ServiceOptions& options, const Model& model) : origins(options.allowed_origins), desk(options, model) {}

  [[nodiscard]] unsigned most_connections() const {
    return desk.threads + desk.options.max_waiting + kSpareConnections;
  }

  const service::Origins origins;
  service::Desk desk;
  service::Connections connections{most_connections()};
  std::atomic<bool> stopping = false;
};

int socket_of(MHD_Connection* connection) {
  return MHD(get_connection_info)(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

std::string text_of(const std::string& path) {
  const std::vector<std::uint8_t> bytes = read_file(path);
  return {bytes.begin(), bytes.end()};
}

std::unique_ptr<addrinfo, void (*)(addrinfo*)> address_of(const ServiceOptions& options) {
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(options.host.c_str(), std::to_string(options.port).c_str(), &hints, &found)) {
    throw Error(fmt::format("cannot listen on {}: {}; give an address of this machine, such as 127.0.0.1", options.host,
                            gai_strerror(error)));
  }
  return {found, freeaddrinfo};
}

service::Query query_of(MHD_Connection* connection) {
  service::Query query;
  const auto add = [](void* into, MHD_ValueKind, const char* name, const char* value) {
    static_cast<service::Query*>(into)->emplace(name, value != nullptr ? value : "true");
    return MHD_YES;
  };
  MHD(get_connection_values)(connection, MHD_GET_ARGUMENT_KIND, add, &query);
  return query;
}

std::size_t stated_length(MHD_Connection* connection) {
  return std::strtoull(std::string(service::header_of(connection, MHD_HTTP_HEADER_CONTENT_LENGTH)).c_str(), nullptr,
                       10);
}

MHD_Result send(const WebSite& site, MHD_Connection* connection, std::string_view path, Reply reply) {
  MHD_Response* response =
      MHD(create_response_from_buffer)(reply.body.size(), reply.body.data(), MHD_RESPMEM_MUST_COPY);
  const auto header = [response](const char* name, const char* value) {
    MHD(add_response_header)(response, name, value);
  };
  header("Content-Type", std::string(reply.type).c_str());
  header("Cache-Control", "no-store");
  header("X-Content-Type-Options", "nosniff");
  header("Content-Security-Policy", "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'");
  if (reply.status == MHD_HTTP_METHOD_NOT_ALLOWED) header("Allow", service::takes_images(path) ? "POST" : "GET, HEAD");
  if (reply.status == MHD_HTTP_SERVICE_UNAVAILABLE) header("Retry-After", "1");
  if (site.stopping) header("Connection", "close");
  if (site.origins.any()) header("Vary", "Origin");
  if (const char* origin = site.origins.allowing(service::header_of(connection, "Origin"))) {
    header("Access-Control-Allow-Origin", origin);
    header("Access-Control-Allow-Methods", "GET, POST");
    header("Access-Control-Allow-Headers", "*, Authorization");
    header("Access-Control-Expose-Headers", "Retry-After");
    header("Access-Control-Max-Age", "600");
  }
  const MHD_Result result = MHD(queue_response)(connection, reply.status, response);
  MHD(destroy_response)(response);
  return result;
}

// Most clients read no reply until they have sent their whole body, and would see a broken connection instead.
bool hears_early_replies(MHD_Connection* connection) {
  return !service::header_of(connection, MHD_HTTP_HEADER_EXPECT).empty();
}

// Called with the headers, with each piece of the body, and once more at its end.
MHD_Result on_request(void* shared, MHD_Connection* connection, const char* path, const char* method, const char*,
                      const char* piece, std::size_t* piece_size, void** state) try {
  WebSite& site = *static_cast<WebSite*>(shared);
  auto* request = static_cast<Request*>(*state);
  if (request == nullptr) {
    const std::size_t length = stated_length(connection);
    *state = request = new Request(site.desk, method, path, query_of(connection), length);
    if (service::sends_form(connection))
      request->take_as_form([connection](Bytes body) { return service::read_form(connection, body); });
    if (request->is_accepted()) site.connections.set_busy(socket_of(connection), true);
    if (!request->is_refused() || !hears_early_replies(connection)) return MHD_YES;
  } else if (*piece_size != 0) {
    const bool was_accepted = request->is_accepted();
    const bool goes_on = request->append({piece, std::exchange(*piece_size, 0)});
    if (was_accepted && !request->is_accepted()) site.connections.set_busy(socket_of(connection), false);
    return goes_on ? MHD_YES : MHD_NO;
  }
  return send(site, connection, path, request->finish());
} catch (const std::exception& error) {
  return send(*static_cast<WebSite*>(shared), connection, path,
              service::error_reply(MHD_HTTP_INTERNAL_SERVER_ERROR, error.what()));
}

void on_end(void* site, MHD_Connection* connection, void** state, MHD_RequestTerminationCode) {
  delete static_cast<Request*>(*state);
  static_cast<WebSite*>(site)->connections.set_busy(socket_of(connection), false);
}

void on_connection(void* site, MHD_Connection* connection, void**, MHD_ConnectionNotificationCode event) {
  service::Connections& connections = static_cast<WebSite*>(site)->connections;
  event == MHD_CONNECTION_NOTIFY_STARTED ? connections.open(socket_of(connection))
                                         : connections.close(socket_of(connection));
}

}  // namespace

class Service::Server {
 public:
  Server(const ServiceOptions& options, const Model& model) : site_(options, model) {
    if (options.certificate.empty() != options.key.empty()) throw Error("TLS needs both a certificate and its key");
    const auto address = address_of(options);
    std::vector<MHD_OptionItem> settings{
        {MHD_OPTION_SOCK_ADDR, 0, address->ai_addr},
        {MHD_OPTION_NOTIFY_COMPLETED, reinterpret_cast<std::intptr_t>(on_end), &site_},
        {MHD_OPTION_NOTIFY_CONNECTION, reinterpret_cast<std::intptr_t>(on_connection), &site_},
        {MHD_OPTION_CONNECTION_TIMEOUT, options.timeout_seconds, nullptr},
        {MHD_OPTION_CONNECTION_LIMIT, site_.most_connections() + kClosingConnections, nullptr},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, 128 << 10, nullptr}};
    unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC;
    if (address->ai_family == AF_INET6) flags |= MHD_USE_IPv6;
    if (uses_tls()) {
      flags |= MHD_USE_TLS;
      certificate_ = text_of(options.certificate);
      key_ = text_of(options.key);
      settings.push_back({MHD_OPTION_HTTPS_MEM_CERT, 0, certificate_.data()});
      settings.push_back({MHD_OPTION_HTTPS_MEM_KEY, 0, key_.data()});
    }
    settings.push_back({MHD_OPTION_END, 0, nullptr});
    daemon_ = MHD(start_daemon)(flags, options.port, nullptr, nullptr, on_request, &site_, MHD_OPTION_ARRAY,
                                settings.data(), MHD_OPTION_END);
    if (daemon_ == nullptr) {
      throw Error(fmt::format("cannot listen on {} port {}; check that the port is free{}", options.host, options.port,
                              uses_tls() ? ", and that the certificate and the key are a pair in PEM" : ""));
    }
  }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  ~Server() {
    // A request has one timeout for arriving, one for waiting, and one each for the work and the reply.
    constexpr int kTimeoutsOfARequest = 4;
    site_.stopping = true;
    const int listening = quiesce_(daemon_);
    // These clients have connected, and perhaps sent their requests, but the library has not yet taken them.
    sockaddr_storage peer{};
    auto* const address = reinterpret_cast<sockaddr*>(&peer);
    for (socklen_t size = sizeof peer;; size = sizeof peer) {
      const int socket = accept4(listening, address, &size, SOCK_CLOEXEC | SOCK_NONBLOCK);
      if (socket < 0) break;
      add_(daemon_, socket, address, size);
    }
    shutdown(listening, SHUT_RDWR);
    site_.connections.wait_until_quiet(std::chrono::seconds(kTimeoutsOfARequest * site_.desk.options.timeout_seconds));
    stop_(daemon_);
    close(listening);
  }

  [[nodiscard]] std::string url() const {
    const std::string& host = site_.desk.options.host;
    return fmt::format("{}://{}:{}/", uses_tls() ? "https" : "http",
                       host.find(':') == std::string::npos ? host : '[' + host + ']',
                       MHD(get_daemon_info)(daemon_, MHD_DAEMON_INFO_BIND_PORT)->port);
  }

 private:
  [[nodiscard]] bool uses_tls() const { return !site_.desk.options.certificate.empty(); }

  WebSite site_;
  std::string certificate_;
  std::string key_;
  // These are found beforehand, since a destructor cannot fail.
  decltype(MHD_quiesce_daemon)* quiesce_ = MHD(quiesce_daemon);
  decltype(MHD_add_connection)* add_ = MHD(add_connection);
  decltype(MHD_stop_daemon)* stop_ = MHD(stop_daemon);
  MHD_Daemon* daemon_ = nullptr;
};

Service::Service(const ServiceOptions& options, const Model& model)
    : server_(std::make_unique<Server>(options, model)) {}

Service::~Service() = default;

std::string Service::url() const { return server_->url(); }

}  // namespace ridgeq
