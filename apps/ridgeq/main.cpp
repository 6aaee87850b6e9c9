#include <fmt/core.h>

#include <exception>

#include "command.hpp"

int main(int argc, char** argv) {
  using namespace ridgeq::cli;
  CLI::App app("Tells whether a fingerprint capture will match, why not, and what to do about it.", "ridgeq");
  app.set_version_flag("--version", "ridgeq " RIDGEQ_VERSION);
  app.require_subcommand(1);
  Command::Run run;
  for (const auto& [name, command] : Command::all()) {
    CLI::App* subcommand = app.add_subcommand(name, command->summary);
    subcommand->preparse_callback(
        [&run, subcommand, declare = command->declare](std::size_t) { run = declare(*subcommand); });
  }
  try {
    app.parse(argc, argv);
    return run();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kWrongUsage;
  } catch (const std::exception& error) {
    fmt::print(stderr, "ridgeq: {}\n", error.what());
    return kWrongUsage;
  }
}
