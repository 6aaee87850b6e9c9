#include "ridgeq/lab/train.hpp"

#include <fmt/core.h>

#include <memory>

#include "options.hpp"
#include "outcome.hpp"
#include "progress_bar.hpp"

namespace ridgeq::cli {
namespace {

constexpr std::size_t kMeasuresShown = 10;

void print(const train::Summary& summary) {
  print_notes(summary.notes);
  for (const auto& [name, value, decimals] : summary.figures) fmt::print("{:<42}{:>10.{}f}\n", name, value, decimals);
  for (std::size_t i = 0; i < summary.importance.size() && i < kMeasuresShown; ++i) {
    if (i == 0) fmt::print("\nFeature importance, the greatest first:\n");
    fmt::print("{:<42}{:>8.1f} %\n", summary.importance[i].measure, 100 * summary.importance[i].share);
  }
  if (!summary.verdict.empty()) fmt::print("\n{}\n", summary.verdict);
}

Command::Run declare(CLI::App& app) {
  const auto options = std::make_shared<train::Options>();
  std::string recipes = "The recipe (default: `default` with --captures or --comparisons, else mclfiq):";
  for (const auto& [model, summary] : train::recipes()) recipes += fmt::format("\n{}: {}", model, summary);
  app.add_option("--model", options->model, recipes)->type_name("NAME");
  add_output_option(app, options->out, "-o,--out", "The model file to write (default: NAME.rqm)");
  add_output_option(app, options->importance, "--importance", "Also write every measure's importance as CSV");
  app.add_option("--samples", options->samples, "How many synthetic samples (default: the recipe's number)");
  app.add_option("--labels", options->labels, "Train on your own files: a table with `file` and `label` (1 or 0)")
      ->type_name("CSV");
  app.add_option("--comparisons", options->comparisons, "Train on your own captures: a table `probe,reference,score`")
      ->type_name("CSV");
  app.add_option("--captures", options->captures,
                 "Your own captures, named FINGER_CAPTURE.ext or as in the table (default: its folder)")
      ->type_name("DIR");
  add_input_kind_option(app, options->input,
                        "What your files are (default: auto), or what `default` is marked for (default: print)");
  add_subjects_option(app, options->subjects);
  add_label_options(app, options->version, options->min_score);
  app.add_option("--seed", options->seed, "The same seed gives the same model")->capture_default_str();
  add_threads_option(app, options->threads);
  add_examples(app, {"ridgeq train --model mclfiq --out mclfiq.rqm", "ridgeq train --samples 2000 --out quick.rqm",
                     "ridgeq train --captures my-sensor --out mine.rqm",
                     "ridgeq train --model qmf --captures prints --comparisons pairs.csv --out mine.rqm",
                     "ridgeq train --labels my-samples/labels.csv --out mine.rqm"});

  return [options] {
    options->model = train::recipe_of(*options);
    if (options->out.empty()) options->out = options->model + ".rqm";
    options->progress = progress_bar(true);
    const train::Summary summary = train::train(*options);
    print(summary);
    if (options->model == "segmenter") {
      fmt::print("\nSegment with it: ridgeq segment --model {} FILE --out DIR\n", options->out.string());
    } else if (options->model != "reliability" && options->model != "input-kind") {
      fmt::print("\nScore with it: ridgeq score --model {} FILE\n", options->out.string());
    }
    return summary.unread == 0 ? kDone : kInputNotRead;
  };
}

const Command kTrain("train", "Train a model on synthetic samples, or on your own", declare);

}  // namespace
}  // namespace ridgeq::cli
