#include "lab/page/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "lab/page/html.hpp"

namespace ridgeq::page {
namespace {

// Told apart with the common kinds of colour blindness, and on light and dark pages.
constexpr std::array<std::string_view, 8> kColours = {"#2f7de1", "#e8710a", "#12a37f", "#cc5fa8",
                                                      "#b89b00", "#8667e0", "#3fb3d3", "#d64545"};
constexpr std::array<std::string_view, 3> kDashes = {"none", "6 3", "9 3 2 3"};
constexpr double kLetterWidth = 6.9;
constexpr double kLegendRow = 18;

std::string_view colour_of(int colour) { return colour < 0 ? "#8a94a3" : kColours[colour % kColours.size()]; }

std::string stroke(const Series& series) {
  const bool guide = series.colour == Series::kGuide, dotted = series.mark == PlotMark::dotted;
  const std::string_view dashes =
      dotted ? "2 3" : kDashes[guide ? 1 : series.colour / kColours.size() % kDashes.size()];
  return fmt::format(R"(fill="none" stroke="{}" stroke-width="{}" stroke-dasharray="{}" stroke-linejoin="round")",
                     colour_of(series.colour), guide || dotted ? 1.3 : 1.9, dashes);
}

/// The normal quantile of a share, by Newton's method.
double normal_deviate(double share) {
  double z = 0;
  for (int step = 0; step < 20; ++step) {
    z -= (std::erfc(-z / std::numbers::sqrt2) / 2 - share) * std::sqrt(2 * std::numbers::pi) * std::exp(z * z / 2);
  }
  return z;
}

/// An axis laid along pixels.
class Ruler {
 public:
  Ruler(Axis axis, double largest, double from, double to) : axis_(std::move(axis)), from_(from), to_(to) {
    const double span = axis_.high > 0 ? axis_.high - axis_.low : largest > axis_.low ? largest - axis_.low : 1;
    const double rough = span / std::clamp(std::abs(to - from) / 60, 5.0, 10.0);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {10, 5, 2, 1}) {
      if (factor * power >= rough * 0.999) step_ = factor * power;
    }
    if (axis_.high <= 0) axis_.high = axis_.low + std::ceil(span * 1.02 / step_) * step_;
    low_ = spaced(axis_.low);
    high_ = spaced(axis_.high);
  }

  /// Values outside the axis lie on its ends.
  double operator()(double value) const {
    return from_ + (to_ - from_) * (spaced(std::clamp(value, axis_.low, axis_.high)) - low_) / (high_ - low_);
  }

  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> ticks;
    if (axis_.scale == Scale::normal_deviate) {
      ticks = {1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.05, 0.2, 0.5, 0.8};
    } else {
      for (int index = 0; index * step_ <= axis_.high * 1.001; ++index) ticks.push_back(index * step_);
    }
    std::erase_if(ticks, [&](double tick) { return tick < axis_.low * 0.999 || tick > axis_.high * 1.001; });
    return ticks;
  }

  [[nodiscard]] std::string label(double tick) const {
    return axis_.scale == Scale::number ? fmt::format("{:.9g}", tick) : fmt::format("{:.6g}%", 100 * tick);
  }

  [[nodiscard]] double high() const { return axis_.high; }

 private:
  [[nodiscard]] double spaced(double value) const {
    return axis_.scale == Scale::normal_deviate ? normal_deviate(value) : value;
  }

  Axis axis_;
  double from_;
  double to_;
  double step_ = 1;
  double low_ = 0;
  double high_ = 1;
};

/// The end of a long name, which is what tells paths apart.
std::string shortened(const std::string& name, double width) {
  const auto room = static_cast<std::size_t>(width / kLetterWidth);
  if (name.size() <= room) return name;
  std::size_t start = name.size() - room + 1;
  while (start < name.size() && (name[start] & 0xC0) == 0x80) ++start;
  return "…" + name.substr(start);
}

std::string text(double x, double y, std::string_view anchor, std::string_view words, std::string_view more = "") {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" {}>{}</text>)", x, y, anchor, more,
                     escaped(words));
}

std::string rule(double x1, double y1, double x2, double y2, double opacity = 0.12) {
  return fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="currentColor" opacity="{}"/>)", x1, y1, x2, y2,
                     opacity);
}

std::string rectangle(double x, double y, double width, double height, std::string_view fill, double opacity) {
  return fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="1.5" fill="{}" opacity="{}"/>)",
                     x, y, std::max(width, 0.0), height, fill, opacity);
}

constexpr std::string_view kFaint = R"(opacity="0.72")";

std::string x_axis(const Ruler& x, const std::string& title, double middle, double top, double bottom) {
  std::string svg = text(middle, bottom + 35, "middle", title, kFaint);
  for (const double tick : x.ticks()) {
    svg += rule(x(tick), top, x(tick), bottom) + text(x(tick), bottom + 16, "middle", x.label(tick), kFaint);
  }
  return svg;
}

std::string drawn(const Series& series, const Ruler& x, const Ruler& y) {
  std::string path;
  std::string shapes;
  for (std::size_t index = 0; index < series.points.size(); ++index) {
    const PlotPoint& point = series.points[index];
    const double px = x(point.x), py = y(point.y);
    if (series.mark == PlotMark::bars) {
      if (index + 1 == series.points.size() || point.y == 0) continue;
      const double height = std::max(y(0) - py, 1.0);
      shapes += rectangle(px + 0.7, y(0) - height, x(series.points[index + 1].x) - px - 1.4, height,
                          colour_of(series.colour), 0.9);
      continue;
    }
    const bool past_the_end = point.x > x.high();
    if (series.mark == PlotMark::steps && index > 0) {
      path += past_the_end ? fmt::format("H{:.1f}", px) : fmt::format("H{:.1f}V{:.1f}", px, py);
      if (past_the_end) break;
    } else {
      path += fmt::format("{}{:.1f} {:.1f}", index == 0 ? 'M' : 'L', px, py);
    }
    if (series.mark == PlotMark::dots) {
      shapes += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="{}"/>)", px, py, colour_of(series.colour));
    }
  }
  if (!path.empty()) shapes += fmt::format(R"(<path d="{}" {}/>)", path, stroke(series));
  return fmt::format("<g><title>{}</title>{}</g>\n", escaped(series.name), shapes);
}

/// Moves `baseline` to that of the legend's last row.
std::string legend(const Plot& plot, double left, double& baseline) {
  std::string svg;
  double x = plot.width;
  for (const Series& series : plot.series) {
    if (series.name.empty()) continue;
    const std::string name = shortened(series.name, plot.width - left - 40);
    const double width = 36 + kLetterWidth * static_cast<double>(name.size());
    if (x + width > plot.width) {
      x = left;
      baseline += kLegendRow;
    }
    svg += fmt::format(R"(<path d="M{:.1f} {:.1f}h18" {}/>)", x, baseline - 4, stroke(series));
    svg += text(x + 23, baseline, "start", name);
    x += width;
  }
  return svg;
}

std::string document(const std::string& title, double width, double height, const std::string& content) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" role="img" )"
      R"(aria-label="{2}" font-family="system-ui, sans-serif" font-size="12" fill="currentColor">)"
      R"(<rect class="paper" width="{0}" height="{1}" fill="#fff"/>)"
      "\n{3}</svg>\n",
      width, height, escaped(title), content);
}

}  // namespace

std::string as_svg(const Plot& plot) {
  const double left = 62, right = plot.width - 18, top = plot.title.empty() ? 12 : 32, bottom = plot.height - 42;
  PlotPoint largest;
  for (const Series& series : plot.series) {
    for (const PlotPoint& point : series.points) {
      if (plot.x.high > 0 && point.x > plot.x.high) continue;
      largest = {std::max(largest.x, point.x), std::max(largest.y, point.y)};
    }
  }
  const Ruler x(plot.x, largest.x, left, right);
  const Ruler y(plot.y, largest.y, bottom, top);

  std::string svg =
      text(left, 19, "start", shortened(plot.title, (right - left) / 1.15), R"(font-size="13" font-weight="600")");
  if (plot.shaded_up_to > 0) svg += rectangle(left, top, x(plot.shaded_up_to) - left, bottom - top, "#8a94a3", 0.11);
  svg += x_axis(x, plot.x.title, (left + right) / 2, top, bottom) + rule(left, bottom, right, bottom, 0.45);
  for (const double tick : y.ticks()) {
    svg += rule(left, y(tick), right, y(tick)) + text(left - 7, y(tick) + 4, "end", y.label(tick), kFaint);
  }
  svg += text(-(top + bottom) / 2, 13, "middle", plot.y.title, R"x(opacity="0.72" transform="rotate(-90)")x");
  for (const Series& series : plot.series) svg += drawn(series, x, y);
  double baseline = plot.height - 4;
  svg += legend(plot, left, baseline);
  return document(plot.y.title + " against " + plot.x.title + ". " + plot.title, plot.width, baseline + 10, svg);
}

std::string as_svg(const std::string& title, const Axis& axis, const std::vector<Bar>& bars) {
  constexpr double kWidth = kWideWidth, kRow = 26, kTop = 6;
  double largest = 0, left = 0;
  for (const Bar& bar : bars) {
    largest = std::max(largest, bar.to);
    left = std::clamp(20 + kLetterWidth * static_cast<double>(bar.name.size()), left, kWidth / 3);
  }
  const double right = kWidth - 90, bottom = kTop + kRow * static_cast<double>(bars.size());
  const Ruler x(axis, largest, left, right);

  std::string svg = x_axis(x, axis.title, (left + right) / 2, kTop, bottom);
  for (double y = kTop + kRow / 2; const Bar& bar : bars) {
    const bool box = !bar.whiskers_and_median.empty();
    svg += text(left - 10, y + 4, "end", shortened(bar.name, left - 12));
    if (box) svg += rule(x(bar.whiskers_and_median[0]), y, x(bar.whiskers_and_median[1]), y, 0.55);
    svg += rectangle(x(bar.from), y - 8, std::max(x(bar.to) - x(bar.from), 1.5), 16, kColours[0], box ? 0.75 : 0.9);
    if (box) svg += rectangle(x(bar.whiskers_and_median[2]) - 1.5, y - 10, 3, 20, "currentColor", 1);
    svg += text((box ? right : x(bar.to)) + 8, y + 4, "start", bar.label, kFaint) + '\n';
    y += kRow;
  }
  return document(title, kWidth, bottom + 44, svg);
}

}  // namespace ridgeq::page
