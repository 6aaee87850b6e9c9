#include "batch/batch.hpp"

#include <mutex>
#include "io/listing.hpp"

namespace ridgeq {
namespace batch {

void run_batch(const BatchOptions& options, const FileTask& task_for) {
  check(options.assess);
  const std::size_t total = options.progress ? count_files(options.inputs) : 0;
  const PathSource next_path = list_files(options.inputs);
  std::mutex reporting;
  std::size_t done = 0;
  io::run_in_order(options.threads, [&]() -> io::Task {
    const std::optional<std::string> path = next_path();
    if (!path) return {};
    // Reported from the work, in which the calling thread takes part: another may do all of the ordered finishing,
    // and a caller such as Python can notice an interrupt only on its own thread.
    return [&, task = task_for(*path)] {
      io::Finish finish = task();
      const std::lock_guard lock(reporting);
      if (options.progress) options.progress("files", ++done, total);
      return finish;
    };
  });
}

void run_capture_batch(const BatchOptions& options, const CaptureJob& job, const BatchSink& sink) {
  run_batch(options, [&](const std::string& path) -> io::Task {
    return [&, path]() -> io::Finish {
      return [&, path, assessments = for_each_capture(path, options.assess, job)] { sink(path, assessments); };
    };
  });
}

}  // namespace batch

void assess_files(const BatchOptions& options, const Model& model, const BatchSink& sink) {
  batch::run_capture_batch(
      options, [&](const Capture& capture, int) { return assess(capture, model, options.assess); }, sink);
}

void prepare_files(const BatchOptions& options, const BatchSink& sink) {
  batch::run_capture_batch(
      options, [&](const Capture& capture, int) { return prepare_prints(capture, options.assess); }, sink);
}

}  // namespace ridgeq
