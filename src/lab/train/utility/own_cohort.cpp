#include "lab/train/utility/own_cohort.hpp"

#include <fmt/core.h>

#include <map>

#include "io/text.hpp"
#include "lab/dataset/captures.hpp"
#include "lab/dataset/fingers.hpp"
#include "lab/train/compared.hpp"
#include "lab/train/user_files.hpp"
#include "ridgeq/files.hpp"

namespace ridgeq::train {
namespace {

constexpr std::size_t kMostUncompared = 20'000;  // Each is kept as a Panel of about 50 KB.
constexpr std::size_t kMostEarlierMates = 15;

/// Files, and which of them are mates.
struct Collection {
  std::vector<std::string> paths;
  std::vector<std::size_t> fingers;
  std::vector<evaluate::Pair> mated;
};

Collection compared_collection(const Options& options, Summary& summary) {
  const auto [set, paths, samples] = compared_files(options, summary);
  Collection files{paths, {}, {}};
  std::vector<std::optional<std::uint32_t>> file_of(set.samples.size());
  for (const std::uint32_t sample : samples) {
    file_of[sample] = files.fingers.size();
    files.fingers.push_back(set.finger[sample]);
  }
  for (const auto& [score, probe, reference] : set.mated) {
    if (file_of[probe] && file_of[reference]) files.mated.push_back({score, *file_of[probe], *file_of[reference]});
  }
  return files;
}

Collection named_collection(const Options& options, Summary& summary) {
  std::error_code absent;
  if (!std::filesystem::is_directory(options.captures, absent))
    throw Error(fmt::format("{} is not a folder; name the one that holds the captures", printable(options.captures)));
  Inputs inputs;
  inputs.paths = {options.captures};
  inputs.recursive = true;
  Collection files;
  const std::vector<std::string> paths = dataset::list_captures(inputs, options.threads, summary.notes);
  const dataset::Fingers fingers =
      dataset::tell_fingers(std::vector<std::string_view>(paths.begin(), paths.end()), options.subjects);
  if (!fingers.note.empty()) summary.notes.push_back(fingers.note);
  std::map<std::uint32_t, std::vector<std::uint32_t>> by_finger;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const std::string& path = paths[i];
    refuse_as_output(options, path);
    const std::optional<std::uint32_t> finger = fingers.numbers[i];
    if (!finger) {
      summary.notes.push_back(printable(path + ": left out: it is not named FINGER_CAPTURE"));
      continue;
    }
    const auto file = static_cast<std::uint32_t>(files.paths.size());
    std::vector<std::uint32_t>& mates = by_finger[*finger];
    for (const std::uint32_t mate : std::span(mates).last(std::min(mates.size(), kMostEarlierMates)))
      files.mated.push_back({0, mate, file});
    mates.push_back(file);
    files.paths.push_back(path);
    files.fingers.push_back(mates.front());
  }
  if (files.paths.size() > kMostUncompared) {
    throw Error(fmt::format("{} holds more than {} captures; give a part of them, or their comparisons",
                            printable(options.captures), kMostUncompared));
  }
  return files;
}

struct MeasuredFile {
  int fingers = 0;
  Input input = Input::print;
  std::vector<float> values;
  std::optional<Panel> panel;
};

std::vector<MeasuredFile> look_at(const Collection& files, const Options& options, const Model& model,
                                  Summary& summary) {
  const measures::Selection for_photos(model.for_photos().measures());
  const measures::Selection for_prints(model.for_prints().measures());
  std::vector<MeasuredFile> found(files.paths.size());
  visit_fingers(files.paths, options, summary,
                [&](std::size_t file, GreyView print, const measures::PhotoParts& photo) {
                  MeasuredFile& one = found[file];
                  if (++one.fingers > 1) return;
                  one.input = photo.fingertip.data != nullptr ? Input::photo : Input::print;
                  one.values = measure(one.input == Input::photo ? for_photos : for_prints, print, photo);
                  if (options.comparisons.empty()) one.panel.emplace(print);
                });
  return found;
}

}  // namespace

OwnCohort own_cohort(const Options& options, const Model& model, Summary& summary) {
  Collection files =
      options.comparisons.empty() ? named_collection(options, summary) : compared_collection(options, summary);
  const std::vector<MeasuredFile> found = look_at(files, options, model, summary);
  const auto count = [&](Input input) {
    return std::ranges::count_if(found,
                                 [&](const MeasuredFile& one) { return one.fingers == 1 && one.input == input; });
  };
  OwnCohort own;
  own.input = count(Input::photo) > count(Input::print) ? Input::photo : Input::print;
  const auto is_usable = [&](std::size_t file) { return found[file].fingers == 1 && found[file].input == own.input; };
  for (std::size_t file = 0; file < found.size(); ++file) {
    if (is_usable(file) || found[file].fingers == 0) continue;
    summary.notes.push_back(
        printable(files.paths[file]) + ": left out: " +
        (found[file].fingers > 1 ? "it has several fingers" : "it seems of another kind than most; give --input"));
  }
  std::erase_if(files.mated,
                [&](const evaluate::Pair& pair) { return !is_usable(pair.probe) || !is_usable(pair.reference); });
  if (options.comparisons.empty()) {
    const auto compare = [&](std::size_t i) {
      auto& [score, probe, reference] = files.mated[i];
      score = found[probe].panel->compare_with(*found[reference].panel);
    };
    io::parallel_for(options.threads, files.mated.size(), compare, options.progress, "pairs");
  }

  std::map<std::size_t, int> fingers;
  std::vector<std::optional<std::uint32_t>> captures(found.size());
  const auto capture_of = [&](std::size_t file) {
    const int finger = fingers.emplace(files.fingers[file], fingers.size()).first->second;
    return captures[file] ? *captures[file] : captures[file].emplace(own.cohort.add(found[file].values, finger));
  };
  for (const auto& [score, probe, reference] : files.mated)
    own.cohort.mated.push_back({score, capture_of(probe), capture_of(reference)});
  own.fingers = static_cast<int>(fingers.size());
  return own;
}

}  // namespace ridgeq::train
