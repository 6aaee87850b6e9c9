#include <memory>

#include "batch_options.hpp"
#include "choice.hpp"

namespace ridgeq::cli {
namespace {

struct Options {
  BatchOptions batch;
  PrintFiles files;
  std::string folder;
};

int run(Options& options) {
  Outcome outcome;
  options.files.folder = options.folder;
  write_prints(options.batch, options.files, outcome.complain());
  return outcome.exit_status();
}

Command::Run declare(CLI::App& app) {
  auto options = std::make_shared<Options>();
  add_batch_options(app, options->batch);
  app.add_option("--out", options->folder, "Where to write STEM-N.png for finger N")->type_name("DIR")->required();
  add_choice(app, "--format", options->files.wsq, {{"png", false}, {"wsq", true}}, "Of the prints");
  app.add_flag("--masks", options->files.masks,
               "Add STEM-N-mask.png: the fingertip in white, in the upright photo's pixels");
  app.footer("Example:\n  ridgeq prepare hand.jpg --out prints --format wsq");
  return [options] { return run(*options); };
}

const Command kPrepare("prepare", "Write each finger as a 500 ppi print that a matcher can take", declare);

}  // namespace
}  // namespace ridgeq::cli
