#include "batch_options.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "choice.hpp"
#include "output_name.hpp"
#include "progress_bar.hpp"
#include "ridgeq/results.hpp"

namespace ridgeq::cli {

void add_capture_options(CLI::App& app, AssessOptions& options) {
  add_choice(app, "--input", options.input, {{"auto", std::nullopt}, {"photo", Input::photo}, {"print", Input::print}},
             "What the images are; auto tells by itself");
  app.add_option_function<double>(
      "--ppi", [&](double ppi) { options.ppi = ppi; }, "The prints' resolution, whatever their files say");
  app.add_option_function<std::string>(
         "--size",
         [&](const std::string& size) {
           char rest = 0;
           const int read =
               std::sscanf(size.c_str(), "%5d%*1[xX]%5d%c", &options.raw_width, &options.raw_height, &rest);
           if (read != 2 || options.raw_width <= 0 || options.raw_height <= 0) {
             throw CLI::ValidationError("--size", "give WIDTHxHEIGHT, such as 400x500");
           }
         },
         "The size of files of bare pixels")
      ->type_name("WxH");
  add_choice(app, "--hand", options.hand, {{"left", Hand::left}, {"right", Hand::right}},
             "Gives four or five fingers their ISO positions");
  app.add_option_function<int>(
      "--position", [&](int position) { options.position = position; },
      "The ISO position: 1 to 10; 13 or 14 for four right or left fingers; 15 for both thumbs");
}

void add_input_options(CLI::App& app, Inputs& inputs) {
  CLI::Option* paths = app.add_option("PATH", inputs.paths, "Files, folders, or - for standard input");
  app.add_flag("-r,--recursive", inputs.recursive, "Go into sub-folders");
  CLI::Option* lists =
      app.add_option("--list", inputs.lists, "A file that names one path a line, or - for standard input")
          ->type_name("FILE")
          ->allow_extra_args(false);
  app.parse_complete_callback([paths, lists, &app] {
    if (!*paths && !*lists && !*app.get_help_ptr()) throw CLI::RequiredError("A file, a folder or --list");
  });
}

void add_batch_options(CLI::App& app, BatchOptions& options) {
  add_input_options(app, options.inputs);
  add_threads_option(app, options.threads);
  add_capture_options(app, options.assess);
  options.progress = progress_bar();
}

void add_threads_option(CLI::App& app, int& threads) {
  app.add_option("-j,--threads", threads, "Threads; every core unless given")
      ->check(CLI::Range(0, 4096).description(""));
}

void add_output_option(CLI::App& app, Inputs& inputs) {
  app.add_option_function<std::string>(
         "-o,--output", [&](const std::string& path) { inputs.output = path; }, "Write there, not to standard output")
      ->type_name("FILE")
      ->check(check_output_name);
}

void Outcome::note(const Assessment& assessment) {
  any_ = true;
  unread_ |= !assessment.was_read();
  below_ |= min_score && assessment.score.value_or(-1) < *min_score;
}

BatchSink Outcome::complain() {
  return [this](const std::string& path, const std::vector<Assessment>& assessments) {
    any_ = true;
    for (const Assessment& assessment : assessments) {
      note(assessment);
      if (assessment.status == Status::ok) continue;
      erase_progress_bar();
      fmt::print(stderr, "{}\n", describe_failure(path, assessment));
    }
  };
}

int Outcome::exit_status() const {
  if (!any_) fmt::print(stderr, "ridgeq: there are no files to read; -r also looks in sub-folders\n");
  if (unread_ || !any_) return kInputNotRead;
  return below_ ? kBelowMinScore : kDone;
}

}  // namespace ridgeq::cli
