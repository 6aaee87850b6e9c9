#include "arguments.hpp"

#include <chrono>
#include <climits>
#include <thread>

namespace ridgeq::python {
namespace {

// Taking the GIL can mean waiting 5 ms for another thread, which is longer than a print takes.
constexpr std::chrono::milliseconds kBetweenReports(100);

constexpr std::array kPixelFormats{"grey", "rgb", "bgr", "rgba", "bgra", "nv21", "nv12", "i420"};

ImageView view_of(const Array& array, std::optional<PixelFormat> given) {
  const std::size_t channels = array.ndim() == 3 ? array.shape(2) : 1;
  const PixelFormat format = given.value_or(channels == 1   ? PixelFormat::grey
                                            : channels == 3 ? PixelFormat::rgb
                                                            : PixelFormat::rgba);
  if (array.ndim() < 2 || array.ndim() > 3 || channels != static_cast<std::size_t>(bytes_per_pixel(format))) {
    throw Error("give an array of height x width, or with 3 or 4 channels as its pixel_format needs");
  }
  if (array.shape(0) > INT_MAX || array.shape(1) > INT_MAX) throw TooLarge("the array is too large; crop it");
  int height = static_cast<int>(array.shape(0));
  const int width = static_cast<int>(array.shape(1));
  const std::ptrdiff_t stride = height > 1 ? array.stride(0) : 0;
  if (format >= PixelFormat::nv21) {
    if (height % 3 != 0 || width % 2 != 0 || stride != width) {
      throw Error("give a YUV frame as one contiguous array of height * 3 / 2 rows, with an even width and height");
    }
    height = height / 3 * 2;
  }
  return {array.data(), width, height, format, stride};
}

}  // namespace

void Keywords::refuse(const char* name, nb::handle value) {
  throw nb::type_error(nb::str("{} cannot be {!r}").format(name, value).c_str());
}

Keywords& Keywords::take_path(const char* name, std::string& target) {
  std::filesystem::path path = target;
  take(name, path);
  target = path;
  return *this;
}

std::optional<std::size_t> Keywords::choice(const char* name, std::span<const char* const> words) {
  std::optional<std::string> word;
  take(name, word);
  if (!word) return {};
  std::string known;
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (*word == words[index]) return index;
    known.append(index == 0 ? "" : ", ").append(words[index]);
  }
  throw Error(std::string(name) + " must be None or one of: " + known);
}

Progress Keywords::take_progress() {
  using Clock = std::chrono::steady_clock;
  const nb::handle report = pop("progress");  // The caller's dict keeps it alive, so copies need no GIL.
  // Only the calling thread can see a signal, so it has a clock of its own.
  return [report, caller = std::this_thread::get_id(), due = std::array<Clock::time_point, 2>()](
             std::string_view stage, std::size_t done, std::size_t total) mutable {
    Clock::time_point& next = due[std::this_thread::get_id() == caller];
    if (done != total && Clock::now() < next) return;
    const nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (!report.is_none()) report(stage, done, total);
    next = Clock::now() + kBetweenReports;
  };
}

AssessOptions Keywords::take_assess_options() {
  AssessOptions options;
  if (left_.empty()) return options;
  std::pair<int, int> size;
  choose("input", options.input).choose("hand", options.hand);
  std::optional<Preparation> preparation;
  choose("preparation", preparation);
  options.preparation = preparation.value_or(options.preparation);
  take("ppi", options.ppi).take("position", options.position).take("size", size);
  take("measures", options.measures)
      .take("keep_print", options.keep_print)
      .take("keep_ridge_map", options.keep_ridge_map);
  take("mirrored", options.mirrored).take("min_score", options.min_score);
  std::tie(options.raw_width, options.raw_height) = size;
  return options;
}

std::optional<ImageView> Keywords::take_view(const Array& array) {
  if (array.ndim() == 1) return {};
  std::optional<PixelFormat> format;
  int orientation = 1;
  bool mirrored = false;
  bool video_range = false;
  if (const auto index = choice("pixel_format", kPixelFormats)) format = static_cast<PixelFormat>(*index);
  take("orientation", orientation).take("mirrored", mirrored).take("video_range", video_range);
  if (orientation < 1 || orientation > 8) throw Error("orientation must be one of EXIF's, 1 to 8");
  ImageView view = view_of(array, format);
  view.orientation = static_cast<Orientation>(orientation);
  view.mirrored = mirrored;
  view.video_range = video_range;
  return view;
}

void Keywords::finish() const {
  if (left_.empty()) return;
  throw nb::type_error(nb::str("these keywords do not apply here: {}").format(left_.keys()).c_str());
}

ImageView grey_view(const Array& array) { return view_of(array, PixelFormat::grey); }

std::vector<std::string> strings_of(const std::vector<std::filesystem::path>& paths) {
  return {paths.begin(), paths.end()};
}

nb::object text(std::string_view bytes) {
  return nb::steal(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

nb::list texts(const std::vector<std::string>& all) {
  nb::list list;
  for (const std::string& one : all) list.append(text(one));
  return list;
}

}  // namespace ridgeq::python

NB_MODULE(_native, module) {
  namespace nb = nanobind;
  nb::set_leak_warnings(false);  // Models that are cached until the end are no leak.
  module.attr("__version__") = RIDGEQ_VERSION;
  PyObject* type = PyErr_NewExceptionWithDoc("ridgeq.Error", "Misuse, or a model, table or output that cannot be used.",
                                             nullptr, nullptr);
  module.attr("Error") = nb::borrow(type);
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* type) {
        try {
          std::rethrow_exception(thrown);
        } catch (const ridgeq::Error& error) {
          PyErr_SetObject(static_cast<PyObject*>(type), ridgeq::python::text(error.what()).ptr());
        }
      },
      type);
  ridgeq::python::bind_scoring(module);
  ridgeq::python::bind_lab(module);
}
