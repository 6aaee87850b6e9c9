#include "commands/nfiq2.hpp"

#include <fmt/core.h>
#include <getopt.h>

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "ridgeq/nfiq2.hpp"

namespace ridgeq::cli {
namespace {

constexpr char kUsage[] = R"(NFIQ 2 scores, with the flags and the output of NIST's nfiq2.
Usage: nfiq2 [FLAGS] PATH...    or    ridgeq nfiq2 [FLAGS] PATH...

  -i PATH        An image, a record or a folder; the same as PATH
  -f FILE        A list of paths, one a line; - is standard input
  -o FILE        Write there, not to standard output
  -m FILE        The model: NIST's information file, or a .rqm file. By default nist_plain_tir-ink.txt, from this
                 folder, the program's, or /usr/local/nfiq2/share
  --edition 2.x  2.2 or 2.3: the NFIQ 2 release that the model was trained with, if it is not one of NIST's
  -a             Add the four feedback values
  -v             Add the 69 measures
  -q             Add their times, in milliseconds
  -b             Add the measures as quality block values, 0 to 100
  -F             Convert colour and resolution without asking
  -r             Go into sub-folders
  -j N           Score with N threads; needs -f. Rows stay in order
  -d             Add DEBUG lines

NFIQ 2: 2.3.0 and 2.2.0 (ridgeq )" RIDGEQ_VERSION R"()

Examples:
  ridgeq nfiq2 -m nist_plain_tir-ink.txt -F -a -v prints/ -o scores.csv
)";

void warn(std::string_view problem) { fmt::print(stderr, "nfiq2: {}\n", problem); }

bool ask(std::string_view question) {
  for (std::string answer;;) {
    fmt::print("{} (y/[N]): ", question);
    std::fflush(stdout);
    if (!std::getline(std::cin, answer) || answer.empty() || answer[0] == 'n' || answer[0] == 'N') return false;
    if (answer[0] == 'y' || answer[0] == 'Y') return true;
  }
}

int thread_count(std::string_view text) {
  int count = 0;
  std::from_chars(text.data(), text.data() + text.size(), count);
  if (count < 1) warn("-j needs a number above 0; using one thread");
  return std::max(count, 1);
}

struct NistArguments {
  nfiq2::Options options;
  std::string model;
  std::string edition;
  bool wants_usage = false;
};

NistArguments parse(int count, char** words) {
  const option long_flags[] = {{"edition", required_argument, nullptr, 'e'},
                               {"help", no_argument, nullptr, 'h'},
                               {"version", no_argument, nullptr, 'h'},
                               {}};
  NistArguments arguments;
  nfiq2::Options& options = arguments.options;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread has started yet
  for (int flag = 0; (flag = getopt_long(count, words, "i:f:o:m:j:avqbFrdh", long_flags, nullptr)) != -1;) {
    // clang-format off
    switch (flag) {
      case 'i': options.paths.emplace_back(optarg); break;
      case 'f': options.lists.emplace_back(optarg); break;
      case 'o': options.output = optarg; break;
      case 'm': arguments.model = optarg; break;
      case 'e': arguments.edition = optarg; break;
      case 'j': options.threads = thread_count(optarg); break;
      case 'a': options.feedback = true; break;
      case 'v': options.measures = true; break;
      case 'q': options.times = true; break;
      case 'b': options.quality_blocks = true; break;
      case 'F': options.force = true; break;
      case 'r': options.recursive = true; break;
      case 'd': options.debug = true; break;
      case 'h': arguments.wants_usage = true; break;
      default: throw Error("run with --help to see the flags");  // getopt has named the flag.
    }
    // clang-format on
  }
  options.paths.insert(options.paths.end(), words + optind, words + count);
  options.ask = ask;
  options.warn = warn;
  if (options.threads != 1 && options.lists.empty()) {
    throw Error("-j needs a list of files, as in: find prints -type f | nfiq2 -F -j 4 -f -");
  }
  return arguments;
}

}  // namespace

const char* nfiq2_usage() { return kUsage; }

int run_nfiq2(const char* program, int count, char** arguments) try {
  const auto [options, model, edition, wants_usage] = parse(count, arguments);
  if (count < 2 || wants_usage) {
    std::fputs(kUsage, stdout);
  } else {
    nfiq2::run(model.empty() ? nfiq2::find_model(program, edition) : Model::open(model, edition), options);
  }
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  warn(error.what());
  return EXIT_FAILURE;
}

}  // namespace ridgeq::cli
