#include "ridgeq/lab/match.hpp"

#include <fmt/core.h>

#include <memory>

#include "options.hpp"
#include "outcome.hpp"
#include "progress_bar.hpp"

namespace ridgeq::cli {
namespace {

int run(const match::Options& options) {
  const match::Summary summary = match::compare_files(options);
  for (const std::string& error : summary.errors) fmt::print(stderr, "{}\n", error);
  print_notes(summary.notes);
  return summary.errors.empty() ? kDone : kInputNotRead;
}

Command::Run declare(CLI::App& app) {
  const auto options = std::make_shared<match::Options>();
  app.add_option("DIR", options->folder, "Photos or prints, named FINGER_CAPTURE.ext")->required();
  app.add_option("--pairs", options->pairs, "Only the pairs of this table's columns probe and reference")
      ->type_name("CSV");
  app.add_option("--references", options->references, "Compare DIR's captures with these, not with each other")
      ->type_name("DIR");
  add_recursive_option(app, options->recursive);
  add_subjects_option(app, options->subjects);
  CLI::Option* whole =
      app.add_flag("!--no-segment", options->segment, "Match all of a scanner's print, its residue too");
  add_method_option(app, options->method)->excludes(whole);
  add_output_option(app, options->out);
  add_threads_option(app, options->threads);
  add_capture_options(app, options->capture);
  add_examples(app, {"ridgeq match prints -o comparisons.csv", "ridgeq match photos --references scans"});
  options->progress = progress_bar();
  return [options] { return run(*options); };
}

const Command kMatch("match", "Compare captures with each other, as CSV", declare);

}  // namespace
}  // namespace ridgeq::cli
