#include "ridgeq/segment.hpp"

#include <memory>

#include "batch_options.hpp"
#include "segment_method.hpp"

namespace ridgeq::cli {
namespace {

struct Options {
  BatchOptions batch;
  SegmentOptions segment;
  std::string folder;
  std::string model;
};

int run(Options& options) {
  Outcome outcome;
  if (!options.model.empty()) options.segment.segmenter = Segmenter::from_file(options.model);
  write_masks(options.batch, options.segment, options.folder, outcome.complain());
  return outcome.exit_status();
}

Command::Run declare(CLI::App& app) {
  auto options = std::make_shared<Options>();
  add_batch_options(app, options->batch);
  app.add_option("--out", options->folder, "Where to write STEM.png, the foreground in white")
      ->type_name("DIR")
      ->required();
  app.add_flag("--picture", options->segment.picture,
               "Add STEM.regions.png: background blue, residue red, unrecoverable ridges yellow, orientation green");
  add_method_option(app, options->segment.method);
  app.add_option("--model", options->model, "Weights from `ridgeq train --model segmenter`")->type_name("FILE");
  app.footer("Example:\n  ridgeq segment prints --out masks --picture");
  return [options] { return run(*options); };
}

const Command kSegment("segment", "Write each print's foreground, without background and residue", declare);

}  // namespace
}  // namespace ridgeq::cli
