#include "ridgeq/best.hpp"

#include <memory>

#include "io/files.hpp"
#include "progress_bar.hpp"
#include "result_options.hpp"

namespace ridgeq::cli {
namespace {

struct BestArguments {
  StreamOptions stream;
  ResultOptions results;
};

int run(BestArguments& options) {
  BatchOptions& batch = options.stream.batch;
  const Model model = options.results.model.open(batch.inputs.output);
  if (batch.inputs.paths.empty()) batch.inputs.paths = {"-"};

  OutputFile output(batch.inputs.output);

  // A frame without a finger is ordinary in a stream, so only the best ones count against --min-score.
  Outcome& outcome = options.results.outcome;
  const std::vector<BestFrame> best = best_of_stream(options.stream, model, outcome.complain());
  const ResultWriter writer(options.results.format, model, batch.assess.measures);
  output.write(writer.header());
  for (const BestFrame& finger : best) {
    outcome.note(finger.assessment);
    output.write(writer.row(finger.name, finger.assessment));
  }
  output.commit();
  return outcome.exit_status();
}

Command::Run declare(CLI::App& app) {
  auto options = std::make_shared<BestArguments>();
  BatchOptions& batch = options->stream.batch;
  app.add_option("PATH", batch.inputs.paths, "Frames, folders of frames, or Y4M video; standard input unless given");
  add_threads_option(app, batch.threads);
  add_capture_options(app, batch.assess);
  options->results.declare(app, batch);
  add_choice(app, "--rotate", options->stream.orientation,
             {{"0", Orientation::upright},
              {"90", Orientation::rotate_90},
              {"180", Orientation::rotate_180},
              {"270", Orientation::rotate_270}},
             "Turn video clockwise to make it upright");
  add_writing_options(
      app, batch,
      add_folder_option(app, options->stream.prints_folder, "Write the best print of finger N there, as best-N.png"));
  batch.progress = progress_bar();
  add_examples(app, {"ridgeq best frames --out prints",
                     "ffmpeg -i hand.mp4 -pix_fmt yuv420p -f yuv4mpegpipe - | ridgeq best --hand right"});
  return [options] { return run(*options); };
}

const Command kBest("best", "Find the best frame for each finger of a stream", declare);

}  // namespace
}  // namespace ridgeq::cli
