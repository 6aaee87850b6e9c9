#include "nfiq2/measures/runs.hpp"

#include <numeric>

namespace ridgeq::measures::iso {
namespace {

/// For each run, an earlier one of its component, or itself if it is the first.
std::vector<int> link_runs(const std::vector<Run>& runs, int reach) {
  std::vector<int> earlier(runs.size());
  std::iota(earlier.begin(), earlier.end(), 0);
  const auto first_of = [&earlier](int run) {
    while (earlier[run] != run) run = earlier[run] = earlier[earlier[run]];
    return run;
  };
  int above = 0;
  for (int i = 0; i < std::ssize(runs); ++i) {
    const Run& run = runs[i];
    while (runs[above].y < run.y - 1 || (runs[above].y < run.y && runs[above].end + reach <= run.begin)) ++above;
    for (int j = above; runs[j].y < run.y && runs[j].begin < run.end + reach; ++j) {
      const int mine = first_of(i);
      const int theirs = first_of(j);
      earlier[std::max(mine, theirs)] = std::min(mine, theirs);
    }
  }
  return earlier;
}

}  // namespace

std::int64_t pixel_count(const Runs& set) {
  std::int64_t count = 0;
  for (const Run& run : set.runs) count += run.end - run.begin;
  return count;
}

Runs complement(const Runs& set) {
  Runs rest{set.width, set.height, {}};
  rest.runs.reserve(set.runs.size() + set.height);
  auto run = set.runs.begin();
  for (int y = 0; y < set.height; ++y) {
    int x = 0;
    for (; run != set.runs.end() && run->y == y; x = run++->end) {
      if (run->begin > x) rest.runs.push_back({y, x, run->begin});
    }
    if (x < set.width) rest.runs.push_back({y, x, set.width});
  }
  return rest;
}

RunComponents::RunComponents(Runs set, Connectivity connectivity)
    : set_(std::move(set)), component_of_run_(set_.runs.size()) {
  const std::vector<int> earlier = link_runs(set_.runs, connectivity == Connectivity::eight ? 1 : 0);
  for (int i = 0; i < std::ssize(earlier); ++i) {
    const Run& run = set_.runs[i];
    component_of_run_[i] = earlier[i] == i ? count() : component_of_run_[earlier[i]];
    if (earlier[i] == i) boxes_.push_back({run.begin, run.y, 0, 0});
    Box& box = boxes_[component_of_run_[i]];
    const int left = std::min(box.x, run.begin);
    box = {left, box.y, std::max(box.x + box.width, run.end) - left, run.y + 1 - box.y};
  }
}

bool RunComponents::touches_edge(int component) const {
  const Box& box = boxes_[component];
  return box.x == 0 || box.y == 0 || box.x + box.width == set_.width || box.y + box.height == set_.height;
}

}  // namespace ridgeq::measures::iso
