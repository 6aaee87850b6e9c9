#include <fmt/format.h>

#include "assess/minutiae.hpp"
#include "batch/batch.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "ridgeq/minutiae.hpp"

namespace ridgeq {

void write_minutiae(const BatchOptions& files, const MinutiaeOptions& options, const BatchSink& sink) {
  OutputFile csv(files.inputs.output);
  csv.write("file,x,y,angle,quality,type,finger,position\n");
  batch::run_batch(files, [&](const std::string& path) -> io::Task {
    return [&, path]() -> io::Finish {
      std::string rows;
      const std::string file = io::csv_field(path);
      int earlier_fingers = 0;
      const auto list = [&](const Capture& capture, int) {
        std::vector<FoundMinutia> found;
        const int fingers = add_minutiae(pipeline::Source(capture), files.assess, options, found);
        for (const auto& [x, y, angle, quality, type, finger, position] : found) {
          rows += fmt::format("{},{},{},{},{},{},{},{}\n", file, x, y, angle, quality, type, earlier_fingers + finger,
                              position ? fmt::to_string(*position) : "");
        }
        earlier_fingers += fingers;
        return std::vector<Assessment>();
      };
      const std::vector<Assessment> failures = batch::for_each_capture(path, files.assess, list);
      return [&, path, rows = std::move(rows), failures] {
        csv.write(rows);
        sink(path, failures);
      };
    };
  });
  csv.commit();
}

}  // namespace ridgeq
