#include <fmt/core.h>
#include <malloc.h>

#include <exception>
#include <filesystem>

#include "command.hpp"
#include "commands/nfiq2.hpp"
#include "io/files.hpp"

namespace {

/// Each image needs much the same buffers as the last. Handing them back to the system would cost page faults.
void keep_freed_memory() {
#ifdef __GLIBC__
  // NOLINTBEGIN(concurrency-mt-unsafe): no thread has started yet
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  // NOLINTEND(concurrency-mt-unsafe)
#endif
}

}  // namespace

int main(int argc, char** argv) {
  using namespace ridgeq::cli;
  keep_freed_memory();
  ridgeq::discard_output_on_signals();
  if (argc > 0 && std::filesystem::path(argv[0]).stem() == "nfiq2") return run_nfiq2(argv[0], argc, argv);
  if (argc > 1 && std::string_view(argv[1]) == "nfiq2") return run_nfiq2(argv[0], argc - 1, argv + 1);

  CLI::App app("Tells whether a fingerprint capture will match, why not, and what to do about it.", "ridgeq");
  app.set_version_flag("--version", "ridgeq " RIDGEQ_VERSION);
  app.require_subcommand(1);
  add_examples(app, {"ridgeq score finger.jpg", "ridgeq score --help"});
  Command::Run run;
  for (const auto& [name, command] : Command::all()) {
    CLI::App* subcommand = app.add_subcommand(name, command->summary);
    subcommand->preparse_callback(
        [&run, subcommand, declare = command->declare](std::size_t) { run = declare(*subcommand); });
  }
  app.add_subcommand("nfiq2", "NFIQ 2 scores, with the flags and the output of NIST's nfiq2");  // For the help.
  if (argc < 2 || (argv[1][0] != '-' && !Command::all().contains(argv[1]))) {
    if (argc >= 2)
      fmt::print(stderr, "ridgeq: there is no command {0}; for a file, try: ridgeq score {0}\n\n", argv[1]);
    fmt::print(stderr, "{}", app.help());
    return kWrongUsage;
  }
  try {
    app.parse(argc, argv);
    const int status = run();
    ridgeq::OutputFile("-").commit();  // What a command has printed may not fit on the disk either.
    return status;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kWrongUsage;
  } catch (const std::exception& error) {
    fmt::print(stderr, "ridgeq: {}\n", error.what());
    return kWrongUsage;
  }
}
