#include "lab/experiment/scoring.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "assess/pipeline.hpp"
#include "batch/file_input.hpp"
#include "io/files.hpp"
#include "io/parallel.hpp"
#include "io/text.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::experiment {
namespace {

constexpr int kBlankSide = 320;

struct Scored {
  std::vector<std::optional<int>> scores;
  std::size_t fingers = 0;
  std::string unread;
};

Scored score_file(const File& file, Input input, const std::vector<NamedModel>& models,
                  const std::filesystem::path& print) {
  Scored scored;
  scored.scores.resize(models.size());
  cv::Mat1b pixels(kBlankSide, kBlankSide, 255);
  AssessOptions options;
  options.input = input;
  const auto score_first_finger = [&](const Capture& capture, int /*earlier_fingers*/) {
    std::vector<pipeline::FoundFinger> fingers = pipeline::find_fingers(pipeline::Source(capture), options).fingers;
    if (scored.fingers == 0 && !fingers.empty()) {
      pixels = as_mat(fingers[0].print()).clone();
      measures::Sample sample(fingers[0].print(), fingers[0].plain());
      std::ranges::transform(models, scored.scores.begin(), [&](const NamedModel& named) {
        return pipeline::score(fingers[0], sample, named.model, {}).score;
      });
    }
    scored.fingers += fingers.size();
    return std::vector<Assessment>();
  };
  for (const Assessment& failure : batch::for_each_capture(file, options, score_first_finger))
    scored.unread = failure.message;
  write_file(print, encode_png(image_view(pixels), kPrintPpi));
  return scored;
}

}  // namespace

std::string score_set(const ExperimentSet& set, const std::vector<NamedModel>& models,
                      const std::filesystem::path& prints, const Options& options, std::vector<std::string>& notes) {
  std::vector<Scored> scored(set.samples.size());
  const auto work = [&](std::size_t batch) {
    for (std::size_t sample = batch * set.batch; const File& file : set.make(sample)) {
      scored[sample] = score_file(file, set.input, models, prints / set.samples[sample].name);
      ++sample;
    }
  };
  io::parallel_for(options.threads, scored.size() / set.batch, work, options.progress, printable(set.name));

  std::string csv = "file,model,score\n";
  for (std::size_t sample = 0; sample < scored.size(); ++sample) {
    const std::string& name = set.samples[sample].name;
    if (!scored[sample].unread.empty())
      notes.push_back(printable(fmt::format("{}/{} counts as blank: {}", set.name, name, scored[sample].unread)));
    for (std::size_t model = 0; const std::optional<int> score : scored[sample].scores) {
      csv += fmt::format("{},{},{}\n", io::csv_field(name), io::csv_field(models[model++].name),
                         score ? fmt::to_string(*score) : "");
    }
  }
  if (const auto several = std::ranges::count_if(scored, [](const Scored& one) { return one.fingers > 1; });
      several > 0) {
    notes.push_back(
        fmt::format("{}: of captures with several fingers, the first is taken ({})", printable(set.name), several));
  }
  return csv;
}

}  // namespace ridgeq::experiment
