#include "arguments.hpp"
#include "ridgeq/lab/evaluate.hpp"
#include "ridgeq/lab/match.hpp"
#include "ridgeq/lab/synth.hpp"
#include "ridgeq/lab/train.hpp"

namespace ridgeq::python {
namespace {

using Path = std::filesystem::path;

void take_range(Keywords& keywords, const char* name, synth::Range& range) {
  std::pair ends(range.low, range.high);
  keywords.take(name, ends);
  range = {ends.first, ends.second};
}

Path synthesise(const Path& out, const nb::dict& given) {
  synth::Options options;
  options.out = out;
  Keywords keywords(given);
  keywords.take("fingers", options.fingers).take("captures", options.captures).take("causes", options.causes);
  keywords.take("seed", options.seed).take("threads", options.threads);
  take_range(keywords, "quality", options.quality);
  take_range(keywords, "skin_tone", options.skin_tone);
  keywords.take("overwrite", options.overwrite).choose("kind", options.kind);
  keywords.choose("pattern", options.pattern);
  keywords.choose("light", options.light);
  keywords.choose("framing", options.framing);
  keywords.choose("sensor", options.sensor);
  options.progress = keywords.take_progress();
  keywords.finish();
  return without_gil([&] { return synth::generate(options).table; });
}

nb::tuple train_model(const Path& out, const nb::dict& given) {
  train::Options options;
  options.out = out;
  Keywords keywords(given);
  keywords.take("model", options.model).take("samples", options.samples).choose("input", options.input);
  keywords.take("model_version", options.version).take("min_score", options.min_score);
  keywords.take_path("labels", options.labels).choose("subjects", options.subjects);
  keywords.take_path("comparisons", options.comparisons).take_path("captures", options.captures);
  keywords.take("seed", options.seed).take("threads", options.threads);
  options.progress = keywords.take_progress();
  keywords.finish();

  const train::Summary summary = without_gil([&] { return train::train(options); });
  nb::dict figures;
  for (const train::Figure& figure : summary.figures) figures[text(figure.name)] = figure.value;
  nb::dict importance;
  for (const auto& [measure, share] : summary.importance) importance[text(measure)] = share;
  return nb::make_tuple(figures, importance, texts(summary.notes), summary.unread, text(summary.verdict));
}

nb::tuple match_files(const Path& folder, const Path& out, const nb::dict& given) {
  match::Options options;
  options.folder = folder;
  options.out = out;
  Keywords keywords(given);
  keywords.take_path("references", options.references)
      .take_path("pairs", options.pairs)
      .choose("subjects", options.subjects);
  keywords.choose("method", options.method);
  keywords.take("segment", options.segment).take("recursive", options.recursive).take("threads", options.threads);
  options.progress = keywords.take_progress();
  options.capture = keywords.take_assess_options();
  keywords.finish();
  const match::Summary summary = without_gil([&] { return match::compare_files(options); });
  return nb::make_tuple(summary.files, summary.comparisons, texts(summary.errors), texts(summary.notes));
}

evaluate::Evaluation evaluate_scores(const std::vector<Path>& quality, const std::vector<Path>& comparisons,
                                     const nb::dict& given) {
  evaluate::Options options;
  options.quality = strings_of(quality);
  options.comparisons = strings_of(comparisons);
  Keywords keywords(given);
  keywords.take("start", options.start).take("limit", options.limit).take("threshold", options.threshold);
  keywords.take("distance", options.distance).take("lower_is_better", options.lower_is_better);
  keywords.take("columns", options.columns).take("correlate", options.correlate);
  keywords.take("want_error", options.wanted_error).take("want_discard", options.wanted_discard);
  keywords.take("resamples", options.resamples).take("seed", options.seed);
  keywords.choose("missing", options.missing).choose("subjects", options.subjects).finish();
  return without_gil([&] { return evaluate::run(options); });
}

}  // namespace

void bind_lab(nb::module_& module) {
  nb::class_<match::Template>(module, "Template")
      .def(
          "__init__",
          [](match::Template* self, const Array& print, const std::optional<Array>& mask) {
            const ImageView print_view = grey_view(print);
            const ImageView mask_view = mask ? grey_view(*mask) : ImageView();
            without_gil([&] { new (self) match::Template(print_view, mask_view); });
          },
          nb::arg(), nb::arg().none())
      .def("minutiae", &match::Template::minutiae)
      .def("compare", [](const match::Template& a, const match::Template& b) {
        return without_gil([&] { return compare(a, b); });
      });

  using evaluate::Evaluation;
  nb::class_<Evaluation>(module, "Evaluation")
      .def("to_text", [](const Evaluation& self) { return text(to_text(self)); })
      .def("to_json", [](const Evaluation& self) { return text(to_json(self)); })
      .def("to_html", [](const Evaluation& self) { return text(to_html(self)); });

  module.def("synth", synthesise);
  module.def("train", train_model);
  module.def("match", match_files);
  module.def("evaluate", evaluate_scores);
}

}  // namespace ridgeq::python
