#include "io/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <mutex>

namespace ridgeq::io {
namespace {

// Enough that one slow file does not idle the other threads.
constexpr int kTasksInFlightPerThread = 8;

int usable_threads(int wanted) {
  const int cores = tbb::this_task_arena::max_concurrency();
  return wanted > 0 ? std::min(wanted, cores) : cores;
}

}  // namespace

void run_in_order(int threads, const std::function<Task()>& next) {
  if (threads == 1) {
    while (const Task task = next()) task()();
    return;
  }
  const auto take = [&](tbb::flow_control& flow) {
    Task task = next();
    if (!task) flow.stop();
    return task;
  };
  threads = usable_threads(threads);
  tbb::task_arena(threads).execute([&] {
    tbb::parallel_pipeline(
        static_cast<std::size_t>(threads) * kTasksInFlightPerThread,
        tbb::make_filter<void, Task>(tbb::filter_mode::serial_in_order, take) &
            tbb::make_filter<Task, Finish>(tbb::filter_mode::parallel, [](const Task& task) { return task(); }) &
            tbb::make_filter<Finish, void>(tbb::filter_mode::serial_in_order, [](const Finish& finish) { finish(); }));
  });
}

void parallel_for(int threads, std::size_t count, const std::function<void(std::size_t)>& work,
                  const Progress& progress, std::string_view stage) {
  std::mutex mutex;
  std::size_t done = 0;
  const auto step = [&](std::size_t index) {
    work(index);
    if (!progress) return;
    const std::lock_guard lock(mutex);
    progress(stage, ++done, count);
  };
  if (threads == 1) {
    for (std::size_t index = 0; index < count; ++index) step(index);
    return;
  }
  tbb::task_arena(usable_threads(threads)).execute([&] { tbb::parallel_for(std::size_t{0}, count, step); });
}

}  // namespace ridgeq::io
