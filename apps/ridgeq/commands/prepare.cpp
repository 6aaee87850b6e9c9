#include <memory>

#include "options.hpp"
#include "outcome.hpp"

namespace ridgeq::cli {
namespace {

struct PrepareArguments {
  BatchOptions batch;
  PrintFiles files;
};

int run(const PrepareArguments& options) {
  Outcome outcome;

  write_prints(options.batch, options.files, outcome.complain());
  return outcome.exit_status();
}

Command::Run declare(CLI::App& app) {
  auto options = std::make_shared<PrepareArguments>();
  add_batch_options(app, options->batch);
  add_writing_options(
      app, options->batch,
      add_folder_option(app, options->files.folder, "Where to write STEM-N.png for finger N")->required());
  add_choice(app, "--format", options->files.wsq, {{"png", false}, {"wsq", true}}, "Of the prints");
  app.add_flag("--masks", options->files.masks,
               "Add STEM-N-mask.png: the fingertip in white, in the upright photo's pixels");
  add_named<Preparation>(app, "--preparation", options->batch.assess.preparation,
                         "How a photo becomes a print: drawn from the ridges that a network reads (the default), "
                         "smoothed along its ridges, or as in the MCLFIQ paper");
  add_examples(app, {"ridgeq prepare hand.jpg --out prints --format wsq"});
  return [options] { return run(*options); };
}

const Command kPrepare("prepare", "Write each finger as a 500 ppi print that a matcher can take", declare);

}  // namespace
}  // namespace ridgeq::cli
