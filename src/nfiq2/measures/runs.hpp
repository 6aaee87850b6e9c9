#pragma once

#include <cstdint>
#include <vector>

#include "core/image/plane.hpp"

namespace ridgeq::measures::iso {

/// The pixels of row `y` from `begin` up to, but without, `end`.
struct Run {
  int y = 0;
  int begin = 0;
  int end = 0;

  bool operator==(const Run&) const = default;
};

/// A set of an image's pixels, as runs in raster order that do not touch within a row.
struct Runs {
  int width = 0;
  int height = 0;
  std::vector<Run> runs;
};

std::int64_t pixel_count(const Runs& set);

/// All the other pixels of the image.
Runs complement(const Runs& set);

enum class Connectivity : std::uint8_t { four, eight };

/// The connected parts of a set, numbered in the raster order of their first pixels.
class RunComponents {
 public:
  RunComponents(Runs set, Connectivity connectivity);

  [[nodiscard]] int count() const { return static_cast<int>(boxes_.size()); }
  [[nodiscard]] const Box& box(int component) const { return boxes_[component]; }
  [[nodiscard]] bool touches_edge(int component) const;

  /// The pixels of the components whose number satisfies `keep`.
  template <typename Keep>
  [[nodiscard]] Runs select(Keep keep) const {
    Runs kept{set_.width, set_.height, {}};
    for (std::size_t i = 0; i < set_.runs.size(); ++i) {
      if (keep(component_of_run_[i])) kept.runs.push_back(set_.runs[i]);
    }
    return kept;
  }

  [[nodiscard]] Runs only(int component) const {
    return select([component](int other) { return other == component; });
  }

 private:
  Runs set_;
  std::vector<int> component_of_run_;
  std::vector<Box> boxes_;
};

}  // namespace ridgeq::measures::iso
