#include "result_options.hpp"

namespace ridgeq::cli {

void ResultOptions::declare(CLI::App& app, BatchOptions& batch) {
  model.declare(app);
  add_named<ResultFormat>(app, "--format", format, "json is one object a line");
  app.add_flag("--measures", batch.assess.measures, "Add the measures");
  app.add_option_function<int>(
         "--min-score", [this, &batch](int score) { outcome.min_score = batch.assess.min_score = score; },
         "The threshold, in place of the model's; exit with status 3 if a capture scores less, or has no finger")
      ->check(CLI::Range(0, 101).description(""));
  add_output_option(app, batch.inputs.output);
}

}  // namespace ridgeq::cli
