#include "ridgeq/lab/report.hpp"

#include <fmt/core.h>

#include <memory>

#include "io/files.hpp"
#include "options.hpp"
#include "ridgeq/model.hpp"

namespace ridgeq::cli {
namespace {

struct ReportArguments {
  BatchOptions batch;
  report::Options options;
  ModelOptions model;
  bool from_scores = false;
};

int run(const ReportArguments& arguments) {
  const Inputs& inputs = arguments.batch.inputs;

  for (const std::string& path : inputs.paths) refuse_to_overwrite(inputs.output, path);
  OutputFile page(inputs.output);
  const report::Summary summary =
      arguments.from_scores ? report::of_scores(inputs.paths, arguments.options)
                            : report::of_files(arguments.batch, arguments.model.open(inputs.output), arguments.options);
  page.write(to_html(summary));
  page.commit();
  if (summary.all.unread() == 0) return kDone;
  fmt::print(stderr, "ridgeq: {} of the inputs could not be read; the page gives the reasons\n", summary.all.unread());
  return kInputNotRead;
}

Command::Run declare(CLI::App& app) {
  const auto arguments = std::make_shared<ReportArguments>();
  report::Options& options = arguments->options;
  add_batch_options(app, arguments->batch);
  add_output_option(app, arguments->batch.inputs.output, "-o,--out", "The page to write")
      ->type_name("FILE.html")
      ->required();
  arguments->model.declare(app);
  app.add_flag("--scores", arguments->from_scores,
               "The paths are CSV files of ridgeq score or NFIQ 2; nothing is scored again")
      ->excludes("--model", "--list", "--recursive");
  app.add_option("--min-score", options.min_score,
                 "Scores below this count as poor, in place of the model's threshold");
  app.add_option("--worst", options.listed, "How many of the worst captures to name")->capture_default_str();
  app.add_flag("--thumbnails", options.thumbnails, "Show pictures of them; the page then holds personal data");
  app.add_option("--title", options.title, "The page's heading");
  add_examples(app,
               {"ridgeq report -r archive --out archive.html", "ridgeq report --scores scores.csv --out archive.html"});
  return [arguments] { return run(*arguments); };
}

const Command kReport("report", "Write one page on the quality of a collection", declare);

}  // namespace
}  // namespace ridgeq::cli
