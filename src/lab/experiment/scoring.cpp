#include "lab/experiment/scoring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "assess/pipeline.hpp"
#include "batch/file_input.hpp"
#include "io/files.hpp"
#include "io/parallel.hpp"
#include "io/sample_name.hpp"
#include "io/text.hpp"

namespace ridgeq::experiment {
namespace {

namespace fs = std::filesystem;

constexpr int kBlankSide = 320;

using Scores = std::vector<std::optional<int>>;  // One for each model.

struct Scored {
  std::vector<Scores> fingers;
  std::string unread;
};

/// Where a finger's print waits until it is known how many fingers its capture should have.
fs::path waiting(const fs::path& print, std::size_t finger) {
  return fs::path(print).concat(fmt::format(".{}", finger));
}

Scored score_file(const File& file, Input input, const std::vector<NamedModel>& models, Preparation matched,
                  const fs::path& print) {
  Scored scored;
  AssessOptions options;
  options.input = input;
  const auto score_fingers = [&](const Capture& capture, int /*earlier_fingers*/) {
    std::map<Preparation, std::vector<pipeline::FoundFinger>> prepared;
    const auto fingers_by = [&](Preparation preparation) -> const auto& {
      options.preparation = input == Input::photo ? preparation : matched;
      const auto [place, is_new] = prepared.try_emplace(options.preparation);
      if (is_new) place->second = pipeline::find_fingers(pipeline::Source(capture), options).fingers;
      return place->second;
    };
    for (std::size_t index = 0; index < fingers_by(matched).size(); ++index) {
      write_file(waiting(print, scored.fingers.size()),
                 encode_png(image_view(fingers_by(matched)[index].print()), kPrintPpi));
      Scores& scores = scored.fingers.emplace_back();
      for (const NamedModel& named : models) {
        // NIST's models have no preparation of their own, and score what the matchers get.
        const bool is_nists = named.model.version().starts_with("NFIQ");
        const pipeline::FoundFinger& finger = fingers_by(is_nists ? matched : named.model.preparation())[index];
        measures::Sample sample = finger.sample();
        scores.push_back(pipeline::score(finger, sample, named.model, {}).score);
      }
    }
    return std::vector<Assessment>();
  };
  for (const Assessment& failure : batch::for_each_capture(file, options, score_fingers))
    scored.unread = failure.message;
  return scored;
}

/// For each FINGER of the names, the number of fingers that most of its captures show.
std::map<std::string, std::size_t> usual_counts(const ExperimentSet& set, const std::vector<Scored>& scored) {
  std::map<std::string, std::map<std::size_t, int>> votes;
  for (std::size_t sample = 0; sample < scored.size(); ++sample) {
    const std::size_t count = scored[sample].fingers.size();
    votes[std::string(*io::finger_of(set.samples[sample].name))][std::max<std::size_t>(count, 1)] += count > 0 ? 1 : 0;
  }
  std::map<std::string, std::size_t> counts;
  for (const auto& [name, tally] : votes)
    counts[name] = std::ranges::max_element(tally, {}, [](const auto& vote) { return vote.second; })->first;
  return counts;
}

}  // namespace

std::string score_set(ExperimentSet& set, const std::vector<NamedModel>& models, const fs::path& prints,
                      const Options& options, std::vector<std::string>& notes) {
  const Preparation matched = options.preparation.value_or(models.front().model.preparation());
  std::vector<Scored> scored(set.samples.size());
  const auto work = [&](std::size_t batch) {
    for (std::size_t sample = batch * set.batch; const File& file : set.make(sample)) {
      scored[sample] = score_file(file, set.input, models, matched, prints / set.samples[sample].name);
      ++sample;
    }
  };
  io::parallel_for(options.threads, scored.size() / set.batch, work, options.progress, printable(set.name));

  const std::map<std::string, std::size_t> counts = usual_counts(set, scored);
  const std::vector<std::uint8_t> blank = encode_png(image_view(GreyPlane(kBlankSide, kBlankSide, 255)), kPrintPpi);
  std::string csv = "file,model,score\n";
  int miscounted = 0;
  for (std::size_t sample = 0; const auto& [name, origin] : std::exchange(set.samples, {})) {
    const auto& [fingers, unread] = scored[sample++];
    if (!unread.empty()) notes.push_back(printable(fmt::format("{}/{} counts as blank: {}", set.name, name, unread)));
    const std::string subject(*io::finger_of(name));
    const std::size_t count = counts.at(subject);
    // With a finger more or less, the others' numbers would pair the wrong ones.
    const bool is_usable = fingers.size() == count;
    miscounted += !is_usable && !fingers.empty() ? 1 : 0;
    for (std::size_t finger = 0; finger < count; ++finger) {
      const std::string own =
          count == 1 ? name : fmt::format("{}-{}{}", subject, finger + 1, name.substr(subject.size()));
      set.samples.push_back({own, origin});
      is_usable ? fs::rename(waiting(prints / name, finger), prints / own) : write_file(prints / own, blank);
      for (std::size_t model = 0; model < models.size(); ++model) {
        const std::optional<int> score = is_usable ? fingers[finger][model] : std::nullopt;
        csv += fmt::format("{},{},{}\n", io::csv_field(own), io::csv_field(models[model].name),
                           score ? fmt::to_string(*score) : "");
      }
    }
    for (std::size_t finger = 0; finger < fingers.size(); ++finger) fs::remove(waiting(prints / name, finger));
  }
  if (miscounted > 0) {
    notes.push_back(fmt::format("{}: captures that show another number of fingers than their mates count as blank ({})",
                                printable(set.name), miscounted));
  }
  return csv;
}

}  // namespace ridgeq::experiment
