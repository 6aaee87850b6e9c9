#include "ridgeq/lab/evaluate.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <memory>
#include <set>

#include "io/files.hpp"
#include "options.hpp"
#include "outcome.hpp"
#include "ridgeq/lab/accuracy.hpp"

namespace ridgeq::cli {
namespace {

namespace fs = std::filesystem;

struct EvaluateArguments {
  evaluate::Options options;
  evaluate::TruthOptions truth;
  bool per_image = false;
  std::string format;
  std::vector<std::string> tables;
  std::string out;
  std::string html;
  std::string plots;
  bool overwrite = false;
};

std::string format_of(const EvaluateArguments& arguments) {
  return arguments.format.empty() ? CLI::detail::to_lower(fs::path(arguments.out).extension()) : '.' + arguments.format;
}

int run_against_truth(const EvaluateArguments& arguments) {
  const std::string format = format_of(arguments);
  if (format == ".html") throw Error("errors against the truth have no page; ask for text, CSV or JSON");
  const evaluate::Accuracy accuracy = evaluate::against_truth(arguments.truth);
  print_notes(accuracy.notes);
  for (const std::string& input : accuracy.inputs) refuse_to_overwrite(arguments.out, input);
  write_file(arguments.out, format == ".json"  ? to_json(accuracy)
                            : format == ".csv" ? to_csv(accuracy, arguments.per_image)
                                               : to_text(accuracy));
  return kDone;
}

CLI::Option* declare_truth(CLI::App& app, evaluate::TruthOptions& options) {
  app.option_defaults()->group("Minutiae and masks, in place of quality scores");
  CLI::Option* truth = app.add_option("--truth", options.truth,
                                      "A folder of `ridgeq synth`, a table of true minutiae, or a folder of true masks")
                           ->type_name("PATH");
  app.add_option("--minutiae", options.minutiae, "Give the error index of these tables")
      ->type_name("CSV")
      ->needs(truth);
  app.add_option("--masks", options.masks, "Give the mask error of these folders")->type_name("DIR")->needs(truth);
  app.add_option("--within", options.distance, "Pixels within which a minutia is found")
      ->capture_default_str()
      ->needs(truth);
  app.add_option("--within-degrees", options.angle, "And degrees")->capture_default_str()->needs(truth);
  return truth;
}

std::string rendered(const evaluate::Evaluation& evaluation, const EvaluateArguments& arguments) {
  const std::string format = format_of(arguments);
  if (format == ".json") return to_json(evaluation);
  if (format == ".html") return to_html(evaluation);
  if (format != ".csv") return to_text(evaluation, arguments.tables);
  if (arguments.tables.size() > 1) throw Error("a CSV file holds one table; give one --table, or use --format json");
  return arguments.tables.empty() ? to_csv(evaluation) : to_csv(evaluation, arguments.tables[0]);
}

int run(EvaluateArguments arguments) {
  if (!arguments.truth.truth.empty()) return run_against_truth(arguments);
  evaluate::Options& options = arguments.options;
  if (options.quality.empty() || options.comparisons.empty()) {
    throw Error("--quality and --comparisons are required; or give --truth with --minutiae or --masks");
  }
  for (const std::string& table : arguments.tables) {
    if (!options.correlate && (table == "pearson" || table == "spearman")) options.correlate.emplace();
  }
  const evaluate::Evaluation evaluation = evaluate::run(options);
  print_notes(evaluation.notes);

  std::vector<std::pair<std::string, std::string>> outputs = {{arguments.out, rendered(evaluation, arguments)}};
  if (!arguments.html.empty()) outputs.emplace_back(arguments.html, to_html(evaluation));
  const std::vector<evaluate::SvgFile> plots =
      arguments.plots.empty() ? std::vector<evaluate::SvgFile>() : to_svg(evaluation);
  std::vector<fs::path> paths;
  for (const auto& [path, text] : outputs) paths.emplace_back(path);
  for (const evaluate::SvgFile& plot : plots) paths.push_back(fs::path(arguments.plots) / plot.name);
  std::set<fs::path> places;
  for (const fs::path& path : paths) {
    if (!places.insert(fs::weakly_canonical(fs::current_path() / path)).second) {
      throw Error(fmt::format("two outputs name the same file, {}; give two names", path.string()));
    }
    for (const std::string& input : options.quality) refuse_to_overwrite(path, input);
    for (const std::string& input : options.comparisons) refuse_to_overwrite(path, input);
  }
  if (!plots.empty()) write_plots(plots, arguments.plots, arguments.overwrite);
  for (const auto& [path, text] : outputs) write_file(path, text);
  return kDone;
}

Command::Run declare(CLI::App& app) {
  const auto arguments = std::make_shared<EvaluateArguments>();
  evaluate::Options& options = arguments->options;
  app.option_defaults()->group("Input");
  app.add_option("--quality", options.quality, "Quality scores: ridgeq's CSV, NFIQ 2's, or any with file and score")
      ->type_name("CSV");
  app.add_option("--comparisons", options.comparisons,
                 "probe, reference, score and perhaps mated; a file for each set and matcher")
      ->type_name("CSV");
  app.add_flag("--distance,!--similarity", options.distance,
               "Whether lower comparison scores are closer (default: told from each file)");
  app.add_option("--column", options.columns, "Judge these columns of the quality files too")->type_name("NAME");
  app.add_option("--lower-is-better", options.lower_is_better,
                 "Quality files, models or columns that count downwards, as nfiq1 does")
      ->type_name("NAME");
  add_named<evaluate::Missing>(app, "--missing", options.missing,
                               "What to do with a compared name that has no quality row (default: refuse)");

  add_subjects_option(app, options.subjects);

  app.option_defaults()->group("Method");
  CLI::Option* start =
      app.add_option("--start", options.start, "The error with nothing discarded")->capture_default_str();
  app.add_option("--threshold", options.threshold, "The matcher's own threshold, in place of --start")->excludes(start);
  app.add_option("--limit", options.limit, "The share discarded up to which the area counts")->capture_default_str();
  app.add_option("--want-error", options.wanted_error,
                 "Recommend a score for this false non-match rate (default: half of --start)");
  app.add_option("--want-discard", options.wanted_discard, "Recommend a score for this share of captures refused")
      ->capture_default_str();
  app.add_option("--correlate", options.correlate, "Correlate every score and measure with these columns")
      ->type_name("NAME");
  app.add_option("--resamples", options.resamples, "Draws for the confidence intervals; 0 for none")
      ->capture_default_str();
  app.add_option("--seed", options.seed, "Of those draws")->capture_default_str();

  app.option_defaults()->group("Output");
  app.add_option("--format", arguments->format, "Default: by the name of --out, else text")
      ->check(CLI::IsMember({"text", "csv", "json", "html"}, CLI::ignore_case));
  app.add_option("--table", arguments->tables, "The tables to print as text, or the one as CSV")
      ->check(CLI::IsMember(evaluate::table_names()));
  add_output_option(app, arguments->out, "-o,--output,--out");
  add_output_option(app, arguments->html, "--html", "Also write one page with every table and plot");
  app.add_option("--plots", arguments->plots, "Also write each plot as SVG")->type_name("DIR");
  add_overwrite_option(app, arguments->overwrite);
  CLI::Option* truth = declare_truth(app, arguments->truth);
  app.add_flag("--per-image", arguments->per_image, "In CSV, give each image's error index, not the means")
      ->needs(truth);
  for (const char* other : {"--quality", "--comparisons", "--table", "--html", "--plots"}) truth->excludes(other);
  add_examples(
      app, {"ridgeq score prints --format csv -o scores.csv", "ridgeq match prints > pairs.csv",
            "ridgeq evaluate --quality scores.csv --comparisons pairs.csv --html evaluation.html",
            "ridgeq minutiae synthetic -o minutiae.csv", "ridgeq evaluate --truth synthetic --minutiae minutiae.csv"});
  return [arguments] { return run(*arguments); };
}

const Command kEvaluate("evaluate", "Judge quality scores by how well they predict a matcher's errors", declare);

}  // namespace
}  // namespace ridgeq::cli
