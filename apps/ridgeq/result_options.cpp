#include "result_options.hpp"

#include "choice.hpp"

namespace ridgeq::cli {

void add_model_options(CLI::App& app, std::string& model, std::string& edition) {
  app.add_option("--model", model, "A model file, or one of: " + CLI::detail::join(Model::built_in_names(), ", "))
      ->type_name("NAME|FILE");
  app.add_option("--edition", edition, "2.2 or 2.3: the ISO measures of an NFIQ 2 model that does not say");
}

void ResultOptions::declare(CLI::App& app, AssessOptions& assess, Inputs& inputs) {
  add_model_options(app, model, edition);
  add_choice(app, "--format", format,
             {{"text", ResultFormat::text}, {"csv", ResultFormat::csv}, {"json", ResultFormat::json}},
             "json is one object a line");
  app.add_flag("--measures", assess.measures, "Add the measures");
  app.add_option_function<int>(
         "--min-score", [this](int score) { outcome.min_score = score; },
         "Exit with status 3 if a capture scores less, or has no finger")
      ->check(CLI::Range(0, 101).description(""));
  add_output_option(app, inputs);
}

}  // namespace ridgeq::cli
