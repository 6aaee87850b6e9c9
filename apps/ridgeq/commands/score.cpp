#include <unistd.h>

#include <memory>

#include "io/files.hpp"
#include "progress_bar.hpp"
#include "result_options.hpp"

namespace ridgeq::cli {
namespace {

struct ScoreArguments {
  BatchOptions batch;
  ResultOptions results;
  std::string explain;
};

int run(ScoreArguments& options) {
  const Model model = options.results.model.open(options.batch.inputs.output);
  const ResultWriter writer(options.results.format, model, options.batch.assess.measures);

  OutputFile output(options.batch.inputs.output);
  output.write(writer.header());
  const bool shares_terminal = options.batch.inputs.output.empty() && isatty(STDOUT_FILENO) != 0;
  const auto print = [&](const std::string& path, const std::vector<Assessment>& assessments) {
    if (shares_terminal) erase_progress_bar();
    for (const Assessment& assessment : assessments) {
      options.results.outcome.note(assessment);
      output.write(writer.row(path, assessment));
    }
  };
  if (options.explain.empty()) {
    assess_files(options.batch, model, print);
  } else {
    explain_files(options.batch, model, options.explain, print);
  }
  output.commit();
  return options.results.outcome.exit_status();
}

Command::Run declare(CLI::App& app) {
  auto options = std::make_shared<ScoreArguments>();
  add_batch_options(app, options->batch);
  options->results.declare(app, options->batch);
  app.add_option("--explain", options->explain, "Draw each image's fingers, prints and local quality there")
      ->type_name("DIR");
  add_overwrite_option(app, options->batch.overwrite);
  add_examples(app, {"ridgeq score finger.jpg", "ridgeq score -r archive --format csv -o scores.csv",
                     "ridgeq score hand.jpg --hand right --min-score 30 --explain pictures"});
  return [options] { return run(*options); };
}

const Command kScore("score", "Score each finger of photos and prints from 0 to 100, and say what to fix", declare);

}  // namespace
}  // namespace ridgeq::cli
