#include "lab/train/mclfiq/labelled.hpp"

#include <fmt/core.h>

#include <map>

#include "io/table.hpp"
#include "io/text.hpp"
#include "lab/dataset/fingers.hpp"
#include "lab/train/user_files.hpp"

namespace ridgeq::train {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kFewestFingers = 8;
const io::ColumnNames kLabelColumn = {"label", "class"};

struct LabelledFile {
  std::string path;
  bool high = false;
  std::string finger;
};

std::optional<bool> label_of(const io::TableReader& table, std::size_t column) {
  const std::string word = lower_case(table.text(column));
  if (word == "high" || word == "good") return true;
  if (word == "low" || word == "poor" || word == "bad") return false;
  return table.flag(column);
}

std::vector<LabelledFile> read_labels(const Options& options, Summary& summary) {
  refuse_as_output(options, options.labels);
  io::TableReader table(options.labels, {io::kFileColumn, kLabelColumn});
  const std::size_t file = table.column(io::kFileColumn);
  const std::size_t label = table.column(kLabelColumn);
  const std::optional<std::size_t> finger = table.find({"finger_id"});

  std::vector<LabelledFile> files;
  while (table.next()) {
    const std::string name(table.text(file));
    std::error_code absent;
    const fs::path beside = fs::path(options.labels).parent_path() / name;
    const std::string path = fs::exists(beside, absent) ? beside.string() : name;
    refuse_as_output(options, path);
    if (const std::optional<bool> high = label_of(table, label)) {
      files.push_back({path, *high, finger ? std::string(table.text(*finger)) : name});
    } else {
      summary.notes.push_back(fmt::format("{}: left out: it has no label", printable(name)));
    }
  }
  if (finger) return files;
  std::vector<std::string_view> names;
  for (const LabelledFile& one : files) names.push_back(one.finger);
  // To take two fingers for one does no harm to the validation, so names serve for as long as they tell enough apart.
  dataset::Fingers fingers = dataset::tell_fingers(names, options.subjects.value_or(Subjects::names));
  if (std::set(fingers.numbers.begin(), fingers.numbers.end()).size() < kFewestFingers)
    fingers = dataset::tell_fingers(names, options.subjects);
  if (!fingers.note.empty()) summary.notes.push_back(fingers.note);
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (fingers.numbers[i]) files[i].finger = fmt::format("_{}", *fingers.numbers[i]);
  }
  return files;
}

/// From 1, in the order of their first files. Names such as IMG_0001 tell no fingers apart, so each then counts as one.
std::vector<int> number_fingers(const std::vector<LabelledFile>& files, Summary& summary) {
  const auto number_by = [&](std::string LabelledFile::*key) {
    std::map<std::string_view, int> known;
    std::vector<int> numbers;
    for (const LabelledFile& file : files) numbers.push_back(known.emplace(file.*key, known.size() + 1).first->second);
    return std::pair(numbers, known.size());
  };
  const auto [numbers, count] = number_by(&LabelledFile::finger);
  if (count >= kFewestFingers) return numbers;
  summary.notes.push_back(fmt::format(
      "the table tells only {} fingers apart, so validation may see fingers of the training; name the files "
      "FINGER_CAPTURE, or add a column finger_id",
      count));
  return number_by(&LabelledFile::path).first;
}

}  // namespace

std::vector<Example> labelled_examples(const Options& options, const measures::Selection& selection, Summary& summary) {
  const std::vector<LabelledFile> files = read_labels(options, summary);
  const std::vector<int> fingers = number_fingers(files, summary);
  std::vector<std::string> paths;
  for (const LabelledFile& file : files) paths.push_back(file.path);
  std::vector<ValuesOfFingers> measured = measure_files(paths, options, selection, summary, Preparation::mclfiq);

  std::vector<Example> examples;
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (std::vector<float>& values : measured[i]) {
      examples.push_back({std::move(values), files[i].high ? 1.F : 0.F, fingers[i]});
    }
  }
  const Split split = split_by_finger(examples);
  if (examples.size() < kFewestFingers || split.training.empty() || split.validation.empty()) {
    throw Error(fmt::format("{} gives {} usable samples, too few to train and validate; list at least {} fingers{}",
                            printable(options.labels), examples.size(), kFewestFingers,
                            examples.size() < files.size() ? " (" + summary.notes.back() + ")" : ""));
  }
  return examples;
}

}  // namespace ridgeq::train
