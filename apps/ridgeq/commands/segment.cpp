#include "ridgeq/segment.hpp"

#include <memory>

#include "io/files.hpp"
#include "options.hpp"
#include "outcome.hpp"

namespace ridgeq::cli {
namespace {

struct SegmentArguments {
  BatchOptions batch;
  SegmentOptions segment;
  std::filesystem::path folder;
  std::string model;
};

int run(SegmentArguments& options) {
  Outcome outcome;
  refuse_to_overwrite(options.batch.manifest, options.model);
  if (!options.model.empty()) options.segment.segmenter = Segmenter::from_file(options.model);
  write_masks(options.batch, options.segment, options.folder, outcome.complain());
  return outcome.exit_status();
}

Command::Run declare(CLI::App& app) {
  auto options = std::make_shared<SegmentArguments>();
  add_batch_options(app, options->batch);
  add_writing_options(
      app, options->batch,
      add_folder_option(app, options->folder, "Where to write STEM.png, the foreground in white")->required());
  app.add_flag("--picture", options->segment.picture,
               "Add STEM.regions.png: background blue, residue red, unrecoverable ridges yellow, orientation green");
  add_method_option(app, options->segment.method);
  app.add_option("--model", options->model, "Weights from `ridgeq train --model segmenter`")->type_name("FILE");
  add_examples(app, {"ridgeq segment prints --out masks --picture"});
  return [options] { return run(*options); };
}

const Command kSegment("segment", "Write each print's foreground, without background and residue", declare);

}  // namespace
}  // namespace ridgeq::cli
