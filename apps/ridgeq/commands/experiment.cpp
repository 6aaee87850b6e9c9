#include "ridgeq/lab/experiment.hpp"

#include <fmt/core.h>

#include <memory>

#include "options.hpp"
#include "outcome.hpp"
#include "progress_bar.hpp"

namespace ridgeq::cli {
namespace {

experiment::Matcher matcher_of(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) throw CLI::ValidationError("--matcher", "give NAME=PROGRAM");
  return {text.substr(0, equals), text.substr(equals + 1)};
}

Command::Run declare(CLI::App& app) {
  const auto options = std::make_shared<experiment::Options>();
  add_folder_option(app, options->out, "A new folder for the pages, the tables and the captures' prints")->required();
  app.add_option("--photos", options->photos, "Folders of real photos named FINGER_CAPTURE")->type_name("DIR");
  app.add_option("--prints", options->prints, "Folders of scanner prints named FINGER_CAPTURE")->type_name("DIR");
  app.add_option("--nfiq2", options->nfiq2, "NIST's model file of NFIQ 2.2")->type_name("FILE");
  app.add_option("--models", options->models, "The models to compare")->type_name("NAME|FILE")->capture_default_str();
  app.add_option_function<std::vector<std::string>>(
         "--matcher",
         [options](const std::vector<std::string>& texts) {
           for (const std::string& text : texts) options->matchers.push_back(matcher_of(text));
         },
         "Also run PROGRAM PRINTS PAIRS.csv, which prints probe,reference,score")
      ->type_name("NAME=PROGRAM");
  add_named<Preparation>(app, "--preparation", options->preparation,
                         "Of the photos' prints that the matchers and NFIQ 2 get (default: the first model's)");
  app.add_option("--scores", options->scores, "Other matchers' finished scores")->type_name("SET/MATCHER.csv");
  app.add_option("--degraded", options->degraded_copies, "Degraded copies of each real photo")->capture_default_str();
  app.add_option("--synthetic", options->synthetic_fingers, "Synthetic fingers, of six photos each")
      ->capture_default_str();
  app.add_option("--start", options->start, "The error with nothing discarded")->capture_default_str();
  app.add_option("--limit", options->limit, "The share discarded up to which the area counts")->capture_default_str();
  app.add_option("--seed", options->seed, "The same seed gives the same figures")->capture_default_str();
  add_threads_option(app, options->threads);
  add_examples(app, {"ridgeq experiment --photos phone --prints scanner --nfiq2 nist_plain_tir-ink.txt --out results"});
  return [options] {
    options->progress = progress_bar();
    const experiment::Summary summary = experiment::run(*options);
    print_notes(summary.notes);
    fmt::print("{}\nThe curves are in {}\n", to_text(summary), (options->out / "index.html").string());
    return kDone;
  };
}

const Command kExperiment("experiment", "Repeat the MCLFIQ paper's comparison of quality models", declare);

}  // namespace
}  // namespace ridgeq::cli
