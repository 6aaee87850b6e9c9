#include "lab/experiment/sets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "io/listing.hpp"
#include "io/sample_name.hpp"
#include "io/text.hpp"
#include "lab/evaluate/join.hpp"
#include "lab/experiment/degrade.hpp"
#include "lab/synth/population.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"

namespace ridgeq::experiment {
namespace {

constexpr std::size_t kSyntheticCaptures = 6;
constexpr std::size_t kNonMatedPairs = 1500;
// Lower, so many pairs score nothing at all that no threshold gives the starting error.
constexpr synth::Range kSyntheticQuality = {20, 100};
constexpr synth::Range kDegradedQuality = {30, 100};
constexpr float kWidestFinger = 640;  // More pixels only cost time.

std::vector<std::string> captures_in(const std::string& folder) {
  if (!std::filesystem::is_directory(folder))
    throw Error(printable(folder) + " is not a folder of captures; check the path");
  Inputs inputs;
  inputs.paths = {folder};
  std::vector<std::string> paths = all_files(inputs);
  std::set<std::string_view> fingers, stems;
  for (const std::string& path : paths) {
    if (!io::finger_of(path)) throw Error(printable(path) + " is not named FINGER_CAPTURE; rename it, as in 7_2.jpg");
    if (!stems.insert(io::without_extension(path)).second)
      throw Error(printable(path) + " is there in two formats; keep one");
    fingers.insert(*io::finger_of(path));
  }
  if (fingers.size() == paths.size())
    throw Error(printable(folder) + " has no two captures of one finger; add some, named FINGER_CAPTURE");
  return paths;
}

ExperimentSet real_set(const std::string& folder, Input input) {
  const std::vector<std::string> paths = captures_in(folder);
  ExperimentSet set = {input == Input::photo ? "photos" : "prints", evaluate::folder_name_of(paths[0]), input};
  for (const std::string& path : paths) {
    set.samples.push_back({std::string(io::without_extension(io::file_name_of(path))) + ".png", set.samples.size()});
  }
  set.make = [paths](std::size_t first) { return std::vector<File>{read_file(paths[first])}; };
  return set;
}

std::vector<File> degraded_copies(const File& original, std::size_t copies, synth::Random random) {
  const std::vector<Decoded> decoded = decode(original);
  const bool read = decoded[0].status == DecodeStatus::ok;
  const std::vector<locate::Fingertip> fingertips =
      read ? locate::find_fingertips(decoded[0].capture.view()) : std::vector<locate::Fingertip>();
  std::vector<File> files(copies, original);
  if (fingertips.empty()) return files;

  const ImageView photo = decoded[0].capture.view();
  const float shrink = std::min(1.F, kWidestFinger / fingertips[0].width);
  const cv::Mat3b pixels = to_mat(thumbnail(photo, size_of(cv::Size2f(as_cv(upright_size(photo))) * shrink)));
  for (File& file : files) {
    const int quality = random.integer(kDegradedQuality.low, kDegradedQuality.high);
    const synth::PhotoCauses causes = synth::photo_causes(random.fork(), quality);
    file = degrade(random.fork(), pixels, fingertips[0].width * shrink, causes);
  }
  return files;
}

ExperimentSet degraded_set(const ExperimentSet& real, const Options& options) {
  ExperimentSet set = {"degraded", real.name + "-degraded"};
  set.batch = options.degraded_copies;
  for (const SetSample& sample : real.samples) {
    for (std::size_t copy = 1; copy <= set.batch; ++copy) {
      set.samples.push_back({fmt::format("{}~{}.png", io::without_extension(sample.name), copy), sample.origin});
    }
  }
  set.make = [original = real.make, copies = set.batch, seed = options.seed](std::size_t first) {
    return degraded_copies(original(first / copies)[0], copies, synth::Random(seed, {first}));
  };
  return set;
}

ExperimentSet synthetic_set(const Options& options) {
  ExperimentSet set = {"synthetic", "synthetic"};
  set.batch = kSyntheticCaptures;
  for (std::size_t index = 0; index < options.synthetic_fingers * set.batch; ++index) {
    set.samples.push_back({fmt::format("{}_{}.png", index / set.batch + 1, index % set.batch + 1), index});
  }
  synth::Options population;
  population.seed = ~options.seed;  // Never the fingers that a model saw, if it was trained with the same seed.
  population.quality = kSyntheticQuality;
  population.framing = synth::Framing::fingertip;
  set.make = [population](std::size_t first) {
    const synth::Finger finger = make_finger(population, static_cast<int>(first / kSyntheticCaptures) + 1);
    std::vector<File> files;
    while (files.size() < kSyntheticCaptures)
      files.push_back(photograph(population, finger, static_cast<int>(files.size()) + 1).jpeg);
    return files;
  };
  return set;
}

}  // namespace

std::vector<ExperimentSet> sets_of(const Options& options) {
  std::vector<ExperimentSet> sets;
  for (const std::string& folder : options.photos) sets.push_back(real_set(folder, Input::photo));
  for (std::size_t real = 0; real < options.photos.size() && options.degraded_copies > 0; ++real) {
    sets.push_back(degraded_set(sets[real], options));
  }
  if (options.synthetic_fingers > 0) sets.push_back(synthetic_set(options));
  for (const std::string& folder : options.prints) sets.push_back(real_set(folder, Input::print));
  for (const ExperimentSet& set : sets) {
    if (std::ranges::count(sets, set.name, &ExperimentSet::name) > 1) {
      throw Error(fmt::format("two sets are named {}; rename a folder", printable(set.name)));
    }
  }
  return sets;
}

std::string pairs_of(const ExperimentSet& set, std::uint64_t seed) {
  const std::vector<SetSample>& samples = set.samples;
  const auto finger = [&](std::size_t sample) { return *io::finger_of(samples[sample].name); };
  std::set<std::pair<std::size_t, std::size_t>> pairs;
  std::map<std::string_view, std::vector<std::size_t>> earlier;
  for (std::size_t sample = 0; sample < samples.size(); ++sample) {
    for (const std::size_t mate : earlier[finger(sample)]) {
      if (samples[mate].origin != samples[sample].origin) pairs.emplace(mate, sample);
    }
    earlier[finger(sample)].push_back(sample);
  }
  synth::Random random(seed);
  const std::size_t wanted = pairs.size() + kNonMatedPairs;
  for (std::size_t draw = 0; draw < 10 * kNonMatedPairs && pairs.size() < wanted; ++draw) {
    const std::size_t one = random.bits() % samples.size(), other = random.bits() % samples.size();
    if (finger(one) != finger(other)) pairs.insert(std::minmax(one, other));
  }
  std::string csv = "probe,reference\n";
  for (const auto& [probe, reference] : pairs) {
    csv += io::csv_field(samples[probe].name) + ',' + io::csv_field(samples[reference].name) + '\n';
  }
  return csv;
}

}  // namespace ridgeq::experiment
