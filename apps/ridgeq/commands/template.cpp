#include <fmt/core.h>

#include <memory>

#include "options.hpp"
#include "ridgeq/templates.hpp"

namespace ridgeq::cli {
namespace {

struct TemplateArguments {
  Inputs inputs;
  templates::Options templates;
  int threads = 0;
};

int run(const TemplateArguments& options) {
  const auto complain = [](const std::string& message) { fmt::print(stderr, "ridgeq: {}\n", message); };
  const templates::Summary summary = write_features(options.inputs, options.templates, options.threads, complain);
  if (summary.files == 0) complain("there are no .xyt files or minutiae records; -r also looks in sub-folders");
  return summary.files == 0 || summary.unread > 0 ? kInputNotRead : kDone;
}

Command::Run declare(CLI::App& app) {
  auto options = std::make_shared<TemplateArguments>();
  add_input_options(app, options->inputs);
  add_threads_option(app, options->threads);
  add_output_option(app, options->inputs.output);
  add_choice(app, "--layout", options->templates.layout,
             {{"nist", templates::XytLayout::nist}, {"m1", templates::XytLayout::m1}},
             "Of .xyt files: m1 if MINDTCT wrote them with -m1");
  app.add_option("--ppi", options->templates.ppi, "The templates' resolution (default: a record's own, else 500)");
  add_examples(app, {"ridgeq template enrolled/*.xyt -o features.csv"});
  return [options] { return run(*options); };
}

const Command kTemplate("template", "Measure minutiae templates (.xyt, ISO/IEC 19794-2) as CSV", declare);

}  // namespace
}  // namespace ridgeq::cli
