// decode() on the files of RIDGEQ_IMAGES (a folder, searched recursively), by extension, beside the plain use of the
// library that would read them otherwise; and the encoders and contact::prints_of on the PNG files' pixels.
#include <benchmark/benchmark.h>
#include <png.h>

#include <cstdlib>
#include <set>

#include "core/contact/scan.hpp"
#include "core/image/sampling.hpp"
#include "ridgeq/capture.hpp"
#include "ridgeq/files.hpp"

namespace ridgeq {
namespace {

using File = std::vector<std::uint8_t>;

constexpr std::size_t kMostFiles = 100;

/// Spread evenly over the folder.
std::vector<File> files_with(std::string_view extension) {
  const char* folder = std::getenv("RIDGEQ_IMAGES");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  if (folder == nullptr) return {};
  std::set<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == extension) paths.insert(entry.path());
  }
  std::vector<File> files;
  for (std::size_t i = 0; const std::string& path : paths) {
    if (i++ % (paths.size() / kMostFiles + 1) == 0) files.push_back(read_file(path));
  }
  return files;
}

template <typename Input, typename Work>
void time_each(benchmark::State& state, const std::vector<Input>& inputs, const Work& work) {
  if (inputs.empty()) return state.SkipWithError("set RIDGEQ_IMAGES to a folder with such files");
  while (state.KeepRunningBatch(std::ssize(inputs))) {
    for (const Input& input : inputs) benchmark::DoNotOptimize(work(input));
  }
}

void read(benchmark::State& state, std::string_view extension) {
  time_each(state, files_with(extension), [](const File& file) { return decode(file); });
}

void read_with_libpng(benchmark::State& state) {
  time_each(state, files_with(".png"), [](const File& file) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png_image_begin_read_from_memory(&png, file.data(), file.size());
    File pixels(PNG_IMAGE_SIZE(png));
    return png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr);
  });
}

std::vector<Capture> prints() {
  std::vector<Capture> captures;
  for (const File& file : files_with(".png")) {
    captures.push_back(std::move(decode(file, {.colour = DecodeOptions::Colour::nfiq2}).front().capture));
  }
  return captures;
}

void write_png(benchmark::State& state) {
  time_each(state, prints(), [](const Capture& print) { return encode_png(print.view()); });
}

void write_wsq(benchmark::State& state) {
  time_each(state, prints(), [](const Capture& print) { return encode_wsq(print.view()); });
}

void read_written_wsq(benchmark::State& state) {
  std::vector<File> files;
  for (const Capture& print : prints()) files.push_back(encode_wsq(print.view()));
  time_each(state, files, [](const File& file) { return decode(file); });
}

void untagged_scan(benchmark::State& state) {
  time_each(state, prints(), [](const Capture& print) { return contact::prints_of(grey_view(print.view())); });
}

BENCHMARK_CAPTURE(read, png, ".png");
BENCHMARK_CAPTURE(read, wsq, ".wsq");
BENCHMARK_CAPTURE(read, jpeg, ".jpg");
BENCHMARK(read_with_libpng);
BENCHMARK(write_png);
BENCHMARK(write_wsq);
BENCHMARK(read_written_wsq);
BENCHMARK(untagged_scan);

}  // namespace
}  // namespace ridgeq
