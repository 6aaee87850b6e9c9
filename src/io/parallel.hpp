#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "ridgeq/progress.hpp"

namespace ridgeq::io {

// `threads` of 0 means every core; 1 means the calling thread alone. An exception stops the job and is rethrown.

/// Runs on one thread at a time, in the order in which the tasks were given.
using Finish = std::function<void()>;
/// Runs on any thread.
using Task = std::function<Finish()>;

/// Runs the tasks that `next` gives until it gives an empty one. Only a few are in flight, so memory stays level.
void run_in_order(int threads, const std::function<Task()>& next);

/// Calls `work` for 0 to `count` - 1, in any order, reporting to `progress` under the name `stage`.
void parallel_for(int threads, std::size_t count, const std::function<void(std::size_t)>& work,
                  const Progress& progress = {}, std::string_view stage = {});

}  // namespace ridgeq::io
