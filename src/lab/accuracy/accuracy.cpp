#include <fmt/format.h>

#include "io/sample_name.hpp"
#include "io/text.hpp"
#include "lab/accuracy/errors.hpp"
#include "lab/page/table.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::evaluate {
namespace {

namespace fs = std::filesystem;
using page::share;
using page::Style;

page::Table minutiae_table(const std::vector<MinutiaeErrors>& all) {
  page::Table table{"minutiae",
                    "Minutiae",
                    "The error index is (lost + spurious) / true, averaged over the images. Lower is better.",
                    {{"minutiae", "table"},
                     {"images", "images", Style::count},
                     {"true", "true", Style::count},
                     {"lost", "lost", Style::count},
                     {"spurious", "spurious", Style::count},
                     {"error_index", "error index", Style::three_decimals}}};
  for (const MinutiaeErrors& e : all)
    table.rows.push_back({e.table, e.images, e.true_minutiae, e.lost, e.spurious, e.error_index});
  return table;
}

page::Table image_table(const std::vector<MinutiaeErrors>& all) {
  page::Table table{"images",
                    "Minutiae of each image",
                    "The error index is (lost + spurious) / true. Lower is better.",
                    {{"minutiae", "table"},
                     {"image", "image"},
                     {"true", "true", Style::count},
                     {"lost", "lost", Style::count},
                     {"spurious", "spurious", Style::count},
                     {"error_index", "error index", Style::three_decimals}}};
  for (const MinutiaeErrors& errors : all) {
    for (const ImageErrors& e : errors.each)
      table.rows.push_back({errors.table, e.image, e.true_minutiae, e.lost, e.spurious, e.error_index()});
  }
  return table;
}

page::Table mask_table(const std::vector<MaskErrors>& all) {
  page::Table table{"masks",
                    "Masks",
                    "The mask error is the share of all pixels on the wrong side of the true mask.",
                    {{"masks", "folder"},
                     {"images", "images", Style::count},
                     {"mask_error", "mask error", Style::percent},
                     {"finger_kept", "finger kept", Style::percent},
                     {"residue_kept", "residue kept", Style::percent},
                     {"background_kept", "background kept", Style::percent}}};
  for (const MaskErrors& e : all) {
    table.rows.push_back({e.folder, e.images, share(e.finger - e.finger_kept + e.other_kept, e.pixels),
                          share(e.finger_kept, e.finger), share(e.residue_kept, e.residue),
                          share(e.other_kept - e.residue_kept, e.pixels - e.finger - e.residue)});
  }
  return table;
}

std::vector<page::Table> tables_of(const Accuracy& accuracy, bool per_image, bool means = true) {
  std::vector<page::Table> tables;
  if (!accuracy.minutiae.empty() && per_image) tables.push_back(image_table(accuracy.minutiae));
  if (!accuracy.minutiae.empty() && means) tables.push_back(minutiae_table(accuracy.minutiae));
  if (!accuracy.masks.empty()) tables.push_back(mask_table(accuracy.masks));
  return tables;
}

}  // namespace

std::string joining_name(std::string_view path, std::map<std::string, std::string>& paths) {
  const auto& [name, first] =
      *paths.try_emplace(std::string(io::without_extension(io::file_name_of(path))), path).first;
  if (first == path) return name;
  throw Error(
      fmt::format("{} and {} have the same name; evaluate one set at a time", printable(first), printable(path)));
}

Accuracy against_truth(const TruthOptions& options) {
  if (options.minutiae.empty() && options.masks.empty())
    throw Error("give minutiae or masks to hold against the truth");
  if (!(options.distance > 0 && options.distance <= 100)) throw Error("give a distance above 0, and up to 100 pixels");
  if (!(options.angle > 0 && options.angle <= 180)) throw Error("give an angle above 0, and up to 180 degrees");
  fs::path truth = options.truth;
  if (is_directory(truth / "truth")) truth /= "truth";

  Accuracy accuracy;
  if (!options.minutiae.empty())
    judge_minutiae(is_directory(truth) ? truth / "minutiae.csv" : truth, options, accuracy);
  if (!options.masks.empty())
    judge_masks(is_directory(truth / "masks") ? truth / "masks" : truth, truth / "residue", options, accuracy);
  return accuracy;
}

std::string to_text(const Accuracy& accuracy) {
  std::vector<std::string> texts;
  for (const page::Table& table : tables_of(accuracy, true)) texts.push_back(as_text(table));
  return fmt::to_string(fmt::join(texts, "\n"));
}

std::string to_csv(const Accuracy& accuracy, bool per_image) {
  const std::vector<page::Table> tables = tables_of(accuracy, per_image, !per_image);
  if (tables.size() != 1) throw Error("a CSV file holds one table; give either minutiae or masks, or ask for JSON");
  return as_csv(tables[0]);
}

std::string to_json(const Accuracy& accuracy) { return as_json(tables_of(accuracy, true), accuracy.notes); }

}  // namespace ridgeq::evaluate
