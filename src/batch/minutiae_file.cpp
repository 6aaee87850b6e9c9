#include <fmt/format.h>

#include "batch/batch.hpp"
#include "io/text.hpp"
#include "ridgeq/minutiae.hpp"

namespace ridgeq {

void write_minutiae(const BatchOptions& files, const MinutiaeOptions& options, OutputFile& csv, const BatchSink& sink) {
  csv.write("file,x,y,angle,quality,type\n");
  batch::run_batch(files, [&](const std::string& path) -> io::Task {
    return [&, path]() -> io::Finish {
      std::string rows;
      const std::string file = io::csv_field(path);
      const auto list = [&](const Capture& capture, int) {
        for (const auto [x, y, angle, quality, type] : find_minutiae(capture, files.assess, options)) {
          rows += fmt::format("{},{},{},{},{},{}\n", file, x, y, angle, quality, type);
        }
        return std::vector<Assessment>();
      };
      const std::vector<Assessment> failures = batch::for_each_capture(path, files.assess, list);
      return [&, path, rows = std::move(rows), failures] {
        csv.write(rows);
        sink(path, failures);
      };
    };
  });
}

}  // namespace ridgeq
