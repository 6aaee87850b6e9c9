#include <fmt/core.h>
#include <microhttpd.h>
#include <netdb.h>
#include <netinet/in.h>

#include <cstdlib>
#include <utility>

#include "io/shared_library.hpp"
#include "ridgeq/files.hpp"
#include "ridgeq/service.hpp"
#include "service/request.hpp"

#define MHD(name) RIDGEQ_LOADED(microhttpd(), MHD_##name)

namespace ridgeq {
namespace {

using service::Reply;
using service::Request;

// Beyond the requests that may wait: room for idle connections, and for telling others that the service is busy.
constexpr unsigned kSpareConnections = 256;

const io::SharedLibrary& microhttpd() {
  static const io::SharedLibrary library("libmicrohttpd.so.12",
                                         "the service needs libmicrohttpd; install libmicrohttpd12");
  return library;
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
  const char* length = MHD(lookup_connection_value)(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_CONTENT_LENGTH);
  return length != nullptr ? std::strtoull(length, nullptr, 10) : 0;
}

MHD_Result send(MHD_Connection* connection, std::string_view path, Reply reply) {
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
  const MHD_Result result = MHD(queue_response)(connection, reply.status, response);
  MHD(destroy_response)(response);
  return result;
}

// Most clients read no reply until they have sent their whole body, and would see a broken connection instead.
bool hears_early_replies(MHD_Connection* connection) {
  return MHD(lookup_connection_value)(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_EXPECT) != nullptr;
}

// Called with the headers, with each piece of the body, and once more at its end.
MHD_Result on_request(void* desk, MHD_Connection* connection, const char* path, const char* method, const char*,
                      const char* piece, std::size_t* piece_size, void** state) try {
  auto* request = static_cast<Request*>(*state);
  if (request == nullptr) {
    const std::size_t length = stated_length(connection);
    *state = request = new Request(*static_cast<service::Desk*>(desk), method, path, query_of(connection), length);
    if (!request->is_refused() || !hears_early_replies(connection)) return MHD_YES;
  } else if (*piece_size != 0) {
    return request->append({piece, std::exchange(*piece_size, 0)}) ? MHD_YES : MHD_NO;
  }
  return send(connection, path, request->finish());
} catch (const std::exception& error) {
  return send(connection, path, service::error_reply(MHD_HTTP_INTERNAL_SERVER_ERROR, error.what()));
}

void on_end(void*, MHD_Connection*, void** state, MHD_RequestTerminationCode) { delete static_cast<Request*>(*state); }

}  // namespace

class Service::Server {
 public:
  Server(const ServiceOptions& options, const Model& model) : desk_(options, model) {
    if (options.certificate.empty() != options.key.empty()) throw Error("TLS needs both a certificate and its key");
    const auto address = address_of(options);
    std::vector<MHD_OptionItem> settings{
        {MHD_OPTION_SOCK_ADDR, 0, address->ai_addr},
        {MHD_OPTION_NOTIFY_COMPLETED, reinterpret_cast<std::intptr_t>(on_end), nullptr},
        {MHD_OPTION_CONNECTION_TIMEOUT, options.timeout_seconds, nullptr},
        {MHD_OPTION_CONNECTION_LIMIT, desk_.threads + options.max_waiting + kSpareConnections, nullptr},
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
    daemon_ = MHD(start_daemon)(flags, options.port, nullptr, nullptr, on_request, &desk_, MHD_OPTION_ARRAY,
                                settings.data(), MHD_OPTION_END);
    if (daemon_ == nullptr) {
      throw Error(fmt::format("cannot listen on {} port {}; check that the port is free{}", options.host, options.port,
                              uses_tls() ? ", and that the certificate and the key are a pair in PEM" : ""));
    }
  }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server() { stop_(daemon_); }

  [[nodiscard]] std::string url() const {
    const std::string& host = desk_.options.host;
    return fmt::format("{}://{}:{}/", uses_tls() ? "https" : "http",
                       host.find(':') == std::string::npos ? host : '[' + host + ']',
                       MHD(get_daemon_info)(daemon_, MHD_DAEMON_INFO_BIND_PORT)->port);
  }

 private:
  [[nodiscard]] bool uses_tls() const { return !desk_.options.certificate.empty(); }

  service::Desk desk_;
  std::string certificate_;
  std::string key_;
  decltype(MHD_stop_daemon)* stop_ = MHD(stop_daemon);
  MHD_Daemon* daemon_ = nullptr;
};

Service::Service(const ServiceOptions& options, const Model& model)
    : server_(std::make_unique<Server>(options, model)) {}

Service::~Service() = default;

std::string Service::url() const { return server_->url(); }

}  // namespace ridgeq
