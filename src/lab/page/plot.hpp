#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ridgeq::page {

inline constexpr int kWideWidth = 1080;

enum class Scale : std::uint8_t {
  number,
  percent,
  normal_deviate  ///< Shares, spaced as on a DET plot.
};

struct Axis {
  std::string title;
  Scale scale = Scale::number;
  double low = 0;
  double high = 0;  ///< 0 leaves room for all values.
};

struct PlotPoint {
  double x = 0;
  double y = 0;
};

enum class PlotMark : std::uint8_t {
  line,
  dotted,
  steps,  ///< A value holds up to the next point.
  dots,   ///< A line with a dot at each point.
  bars    ///< From a point's x to the next one's.
};

struct Series {
  static constexpr int kGuide = -1;  ///< Grey and thin.

  std::string name;  ///< Empty for none in the legend.
  std::vector<PlotPoint> points;
  PlotMark mark = PlotMark::line;
  int colour = 0;  ///< The same number gives the same look in every plot.
};

struct Plot {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series = {};
  double shaded_up_to = 0;  ///< Shades the x values below this.
  int width = 440;
  int height = 320;  ///< Without the legend.
};

/// An SVG file, which may also stand in a page.
std::string as_svg(const Plot& plot);

/// A row of a chart of horizontal bars.
struct Bar {
  std::string name;
  double from = 0;
  double to = 0;
  std::string label;
  /// For a box plot: where the whiskers end, and the median. The bar is the box.
  std::vector<double> whiskers_and_median = {};
};

std::string as_svg(const std::string& title, const Axis& axis, const std::vector<Bar>& bars);

}  // namespace ridgeq::page
