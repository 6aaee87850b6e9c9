#include "ridgeq/minutiae.hpp"

#include <memory>

#include "options.hpp"
#include "outcome.hpp"

namespace ridgeq::cli {
namespace {

struct MinutiaeArguments {
  BatchOptions batch;
  MinutiaeOptions minutiae;
};

int run(const MinutiaeArguments& options) {
  Outcome outcome;
  write_minutiae(options.batch, options.minutiae, outcome.complain());
  return outcome.exit_status();
}

Command::Run declare(CLI::App& app) {
  auto options = std::make_shared<MinutiaeArguments>();
  add_batch_options(app, options->batch);
  add_output_option(app, options->batch.inputs.output);
  CLI::Option* cropped = app.add_flag("--cropped", options->minutiae.cropped,
                                      "NFIQ 2's own list, in the pixels of the print without its white frame");
  CLI::Option* segment = app.add_flag("--segment", options->minutiae.segment,
                                      "Only the sure ones in the foreground: none from residue, smudges or the edge")
                             ->excludes(cropped);
  add_method_option(app, options->minutiae.method)->needs(segment);
  add_examples(app, {"ridgeq minutiae print.wsq -o minutiae.csv", "ridgeq minutiae prints --segment"});
  return [options] { return run(*options); };
}

const Command kMinutiae("minutiae", "List ridge endings and bifurcations as CSV", declare);

}  // namespace
}  // namespace ridgeq::cli
