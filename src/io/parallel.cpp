#include "io/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "io/handover.hpp"

namespace ridgeq::io {
namespace {

// Enough that one slow file does not idle the other threads.
constexpr int kTasksInFlightPerThread = 8;

/// A job's threads, which start after what came before the job and end before what comes after it.
class Team {
 public:
  explicit Team(int wanted) {
    const int cores = tbb::this_task_arena::max_concurrency();
    size_ = wanted > 0 ? std::min(wanted, cores) : cores;
  }

  [[nodiscard]] int size() const { return size_; }

  void execute(const std::function<void()>& job) {
    const std::unique_ptr<Handover, void (*)(Handover*)> join(&end_, [](Handover* end) { end->take(); });
    start_.give();
    tbb::task_arena(size_).execute(job);
  }

  /// For the scope of each piece of work.
  Between at_work() { return {start_, end_}; }

 private:
  int size_;
  Handover start_;
  Handover end_;
};

/// A task on its way through the stages.
struct Item {
  Task task;
  Finish finish;
  Handover stages;
};

}  // namespace

void run_in_order(int threads, const std::function<Task()>& next) {
  if (threads == 1) {
    while (const Task task = next()) task()();
    return;
  }
  Team team(threads);
  Handover taking;
  Handover finishing;
  // Used in turn. They are kept here, since oneTBB does not destroy those that are waiting when an exception comes.
  std::vector<Item> items(static_cast<std::size_t>(team.size()) * kTasksInFlightPerThread);
  std::size_t taken = 0;
  const auto take = [&](tbb::flow_control& flow) {
    const Between work = team.at_work(), turn(taking, taking);
    Item* item = &items[taken++ % items.size()];
    const Between stage(item->stages, item->stages);
    item->task = next();
    if (!item->task) flow.stop();
    return item;
  };
  const auto run = [&](Item* item) {
    const Between work = team.at_work(), stage(item->stages, item->stages);
    item->finish = std::exchange(item->task, {})();
    return item;
  };
  const auto finish = [&](Item* item) {
    const Between work = team.at_work(), stage(item->stages, item->stages), turn(finishing, finishing);
    std::exchange(item->finish, {})();
  };
  team.execute([&] {
    tbb::parallel_pipeline(items.size(), tbb::make_filter<void, Item*>(tbb::filter_mode::serial_in_order, take) &
                                             tbb::make_filter<Item*, Item*>(tbb::filter_mode::parallel, run) &
                                             tbb::make_filter<Item*, void>(tbb::filter_mode::serial_in_order, finish));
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
  Team team(threads);
  team.execute([&] {
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
      const Between scope = team.at_work();
      step(index);
    });
  });
}

}  // namespace ridgeq::io
