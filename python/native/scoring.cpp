// Results leave as tuples, which the Python side names.

#include "arguments.hpp"
#include "ridgeq/minutiae.hpp"
#include "ridgeq/ridgeq.hpp"
#include "ridgeq/segment.hpp"

namespace ridgeq::python {
namespace {

using Owner = std::shared_ptr<const Image>;

// The array shares the image's pixels.
template <typename Sample>
nb::object array_of(const Owner& image) {
  if (!image) return nb::none();
  const nb::capsule owner(new Owner(image), [](void* kept) noexcept { delete static_cast<Owner*>(kept); });
  const std::size_t shape[] = {static_cast<std::size_t>(image->height()), static_cast<std::size_t>(image->width())};
  return nb::cast(nb::ndarray<nb::numpy, Sample>(const_cast<Sample*>(image->row(0)), 2, shape, owner));
}

nb::object text_or_none(std::string_view bytes) { return bytes.empty() ? nb::none() : text(bytes); }

// The grid's place, each layer's bytes, and the minutiae.
nb::object ridge_map_of(const RidgeMap* map) {
  if (map == nullptr) return nb::none();
  nb::list layers;
  for (std::size_t layer = 0; layer < names_of(RidgeLayer{}).size(); ++layer) {
    const std::vector<float> values = layer_of(*map, static_cast<RidgeLayer>(layer));
    layers.append(nb::bytes(values.data(), values.size() * sizeof(float)));
  }
  nb::list minutiae;
  for (const auto& [x, y, angle, confidence, type] : minutiae_of(*map))
    minutiae.append(nb::make_tuple(x, y, angle, confidence, type));
  const auto [columns, rows, left, top, cell] = grid_of(*map);
  return nb::make_tuple(nb::make_tuple(rows, columns), nb::make_tuple(left, top), cell, layers, minutiae);
}

nb::tuple row_of(const Assessment& finger) {
  nb::list codes;
  nb::list sentences;
  for (const Feedback feedback : finger.feedback) {
    codes.append(code(feedback));
    sentences.append(advice(feedback));
  }
  nb::list outline;
  for (const Point& point : finger.outline) outline.append(nb::make_tuple(point.x, point.y));
  return nb::make_tuple(
      finger.finger, finger.position, text_or_none(finger.input ? code(*finger.input) : ""), finger.score,
      code(finger.status), nb::tuple(codes), finger.ppi, text_or_none(finger.ppi_source), text_or_none(finger.message),
      nb::tuple(sentences), nb::tuple(outline), finger.measures, array_of<const std::uint8_t>(finger.print),
      text_or_none(finger.verdict ? code(*finger.verdict) : ""), ridge_map_of(finger.ridge_map.get()));
}

nb::list rows_of(const std::vector<Assessment>& fingers) {
  nb::list rows;
  for (const Assessment& finger : fingers) rows.append(row_of(finger));
  return rows;
}

// Without a model, the fingers are only prepared.
nb::list assess_one(const Array& source, const Model* model, const nb::dict& given) {
  Keywords keywords(given);
  const std::optional<ImageView> view = keywords.take_view(source);
  const AssessOptions options = keywords.take_assess_options();
  keywords.finish();
  const auto run = [&](const auto& input) {
    return without_gil([&] { return model ? assess(input, *model, options) : prepare_prints(input, options); });
  };
  return rows_of(view ? run(*view) : run(bytes_of(source)));
}

nb::list assess_many(const std::vector<std::filesystem::path>& paths, const Model* model, const nb::dict& given) {
  BatchOptions options;
  options.inputs.paths = strings_of(paths);
  Keywords keywords(given);
  keywords.take("recursive", options.inputs.recursive).take("threads", options.threads);
  options.progress = keywords.take_progress();
  options.assess = keywords.take_assess_options();
  keywords.finish();

  std::vector<std::pair<std::string, std::vector<Assessment>>> files;
  const BatchSink keep = [&](const std::string& path, std::vector<Assessment> fingers) {
    files.emplace_back(path, std::move(fingers));
  };
  without_gil([&] { model ? assess_files(options, *model, keep) : prepare_files(options, keep); });
  nb::list results;
  for (const auto& [path, fingers] : files) {
    results.append(nb::make_tuple(nb::steal(PyUnicode_DecodeFSDefault(path.c_str())), rows_of(fingers)));
  }
  return results;
}

Capture one_capture(Bytes file, const AssessOptions& options, std::optional<std::size_t> image) {
  Decoded decoded;
  std::size_t images = 0;
  decode_each(file, {.raw_width = options.raw_width, .raw_height = options.raw_height}, [&](Decoded each) {
    if (images++ == image.value_or(0)) decoded = std::move(each);
  });
  if (image ? *image >= images : images > 1) {
    throw Error("give image= a number from 0 to " + std::to_string(images - 1) + " for this file");
  }
  if (decoded.status != DecodeStatus::ok) throw Error(decoded.message);
  return std::move(decoded.capture);
}

// Does `job` on pixels, or on one image of a file.
template <typename Job>
auto on_one_image(const Array& source, Keywords& keywords, const Job& job) {
  std::optional<std::size_t> image;
  const std::optional<ImageView> view = keywords.take_view(source);
  const AssessOptions options = keywords.take("image", image).take_assess_options();
  keywords.finish();
  return without_gil(
      [&] { return view ? job(*view, options) : job(one_capture(bytes_of(source), options, image), options); });
}

nb::list minutiae(const Array& source, const nb::dict& given) {
  MinutiaeOptions options;
  Keywords keywords(given);
  keywords.take("cropped", options.cropped).take("segment", options.segment).choose("method", options.method);
  const auto find = [&](const auto& image, const AssessOptions& input) { return find_minutiae(image, input, options); };
  nb::list found;
  for (const auto& [x, y, angle, quality, type, finger, position] : on_one_image(source, keywords, find)) {
    found.append(nb::make_tuple(x, y, angle, quality, type, finger, position));
  }
  return found;
}

nb::object segment(const Array& source, const nb::dict& given) {
  SegmentOptions options;
  std::string weights;
  Keywords keywords(given);
  keywords.choose("method", options.method).take_path("segmenter", weights);
  if (!weights.empty()) options.segmenter = Segmenter::from_file(weights);
  const auto find = [&](const auto& image, const AssessOptions& input) {
    return std::make_shared<const Image>(find_foreground(image, input, options).mask);
  };
  return array_of<std::uint8_t>(on_one_image(source, keywords, find));
}

void bind_model(nb::module_& module) {
  nb::class_<Model>(module, "Model")
      .def_static("open",
                  [](const std::filesystem::path& name, std::string_view edition) {
                    return without_gil([&] { return Model::open(name, edition); });
                  })
      .def_static("from_bytes",
                  [](const Array& file) { return without_gil([&] { return Model::from_memory(bytes_of(file)); }); })
      .def_static("built_in_names", &Model::built_in_names)
      .def("name", [](const Model& model) { return text(model.name()); })
      .def("input", [](const Model& model) { return text_or_none(model.input() ? code(*model.input()) : ""); })
      .def("versions",
           [](const Model& model) {
             return texts({model.for_photos().version(), model.for_prints().version()});
           })
      .def("thresholds",
           [](const Model& model) { return std::pair(model.threshold(Input::photo), model.threshold(Input::print)); })
      .def("description", [](const Model& model) { return text(model.description()); })
      .def("measure_names", [](const Model& model) { return measure_names(model); })
      .def("to_bytes", [](const Model& model) {
        const std::vector<std::uint8_t> file = model.to_bytes();
        return nb::bytes(file.data(), file.size());
      });
}

// The Python side lets one thread in at a time.
void bind_best_frames(nb::module_& module) {
  nb::class_<BestFrames>(module, "BestFrames")
      .def("__init__",
           [](BestFrames* self, const Model& model, const nb::dict& given) {
             Keywords keywords(given);
             const AssessOptions options = keywords.take_assess_options();
             keywords.finish();
             new (self) BestFrames(model, options);
           })
      .def("add",
           [](BestFrames& self, const Array& frame, const nb::dict& given) {
             Keywords keywords(given);
             const std::optional<ImageView> view = keywords.take_view(frame);
             keywords.finish();
             if (!view) throw Error("give a frame as an array of pixels");
             return rows_of(without_gil([&] { return self.add(*view); }));
           })
      .def("best", [](const BestFrames& self) {
        nb::list fingers;
        for (const BestFrame& best : self.best()) fingers.append(nb::make_tuple(best.frame, row_of(best.assessment)));
        return fingers;
      });
}

}  // namespace

void bind_scoring(nb::module_& module) {
  bind_model(module);
  bind_best_frames(module);
  module.attr("MAX_FILE_BYTES") = kMaxFileBytes;
  module.def("assess", assess_one, nb::arg(), nb::arg().none(), nb::arg());
  module.def("assess_files", assess_many, nb::arg(), nb::arg().none(), nb::arg());
  module.def("minutiae", minutiae);
  module.def("segment", segment);
}

}  // namespace ridgeq::python
