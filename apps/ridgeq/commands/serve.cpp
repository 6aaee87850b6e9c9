#include <fmt/core.h>

#include <csignal>
#include <memory>

#include "options.hpp"
#include "ridgeq/service.hpp"

namespace ridgeq::cli {
namespace {

struct ServeArguments {
  ServiceOptions service;
  ModelOptions model;
};

int run(const ServeArguments& options) {
  // Blocked before any thread starts, so that only the wait below hears them.
  sigset_t stops;
  sigemptyset(&stops);
  sigaddset(&stops, SIGINT);
  sigaddset(&stops, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stops, nullptr);

  const Service service(options.service, options.model.open());
  fmt::print("Listening on {}\n", service.url());
  std::fflush(stdout);
  int signal = 0;
  sigwait(&stops, &signal);
  pthread_sigmask(SIG_UNBLOCK, &stops, nullptr);  // The service now finishes its requests, unless a second one comes.
  return kDone;
}

Command::Run declare(CLI::App& app) {
  auto options = std::make_shared<ServeArguments>();
  ServiceOptions& service = options->service;
  const auto add_number = [&](const char* name, int& value, int least, int most, const char* help) {
    app.add_option(name, value, help)->capture_default_str()->check(CLI::Range(least, most).description(""));
  };
  add_number("--port", service.port, 0, 65535, "0 takes any free port");
  app.add_option("--host", service.host, "The address to listen on; 0.0.0.0 lets other machines in")
      ->capture_default_str();
  app.add_option("--cert", service.certificate, "Speak TLS with this certificate")->type_name("PEM");
  app.add_option("--key", service.key, "The certificate's private key")->type_name("PEM");
  app.add_option("--allow-origin", service.allowed_origins, "Let the pages of this site call the API; * for any")
      ->type_name("URL");
  options->model.declare(app);
  add_threads_option(app, service.threads);
  add_number("--max-megabytes", service.max_body_megabytes, 1, 1000, "Of a request's body");
  add_number("--max-megapixels", service.max_megapixels, 1, 268, "Of an image");
  add_number("--max-waiting", service.max_waiting, 0, 10000, "Requests that are being sent or wait for a thread");
  add_number("--timeout", service.timeout_seconds, 1, 3600, "Seconds for sending a request, and again for waiting");
  add_examples(app, {"ridgeq serve --port 8080", "curl --data-binary @finger.jpg http://127.0.0.1:8080/v1/score"});
  return [options] { return run(*options); };
}

const Command kServe("serve", "Serve a page for files and the camera, and an HTTP API", declare);

}  // namespace
}  // namespace ridgeq::cli
