#include "ridgeq/lab/match.hpp"

#include <fmt/core.h>

#include <memory>

#include "batch_options.hpp"
#include "output_name.hpp"
#include "progress_bar.hpp"

namespace ridgeq::cli {
namespace {

int run(const match::Options& options) {
  const match::Summary summary = match::compare_files(options);
  for (const std::string& error : summary.errors) fmt::print(stderr, "{}\n", error);
  for (const std::string& note : summary.notes) fmt::print(stderr, "{}\n", note);
  return summary.errors.empty() ? kDone : kInputNotRead;
}

Command::Run declare(CLI::App& app) {
  const auto options = std::make_shared<match::Options>();
  app.add_option("DIR", options->folder, "Photos or prints, named FINGER_CAPTURE.ext")->required();
  app.add_option("--pairs", options->pairs, "Only the pairs of this table's columns probe and reference")
      ->type_name("CSV");
  app.add_option("--references", options->references, "Compare DIR's captures with these, not with each other")
      ->type_name("DIR");
  app.add_flag("-r,--recursive", options->recursive, "Go into sub-folders");
  app.add_flag("!--no-segment", options->segment, "Match all of a scanner's print, its residue too");
  app.add_option("-o,--output", options->out, "Write there, not to standard output")
      ->check(check_output_name)
      ->type_name("FILE");
  add_threads_option(app, options->threads);
  add_capture_options(app, options->capture);
  app.footer(
      "Examples:\n"
      "  ridgeq match prints -o comparisons.csv\n"
      "  ridgeq match photos --references scans");
  options->progress = progress_bar();
  return [options] { return run(*options); };
}

const Command kMatch("match", "Compare captures with each other, as CSV", declare);

}  // namespace
}  // namespace ridgeq::cli
