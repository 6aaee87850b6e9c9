#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lab/page/plot.hpp"
#include "lab/page/table.hpp"
#include "ridgeq/image.hpp"

namespace ridgeq::page {

/// Users' text for HTML or SVG, in an element or a quoted attribute.
std::string escaped(std::string_view text);

/// A URL that holds a JPEG file itself.
std::string jpeg_url(Bytes jpeg);

/// A figure in the row under a page's heading.
struct Headline {
  std::string value;
  std::string label;
};

/// One self-contained HTML page: it runs no script and loads nothing. Arguments are text unless they are named `html`.
class Page {
 public:
  Page(std::string_view title, std::string_view subtitle);

  void add_headlines(const std::vector<Headline>& headlines);
  void add_notes(const std::vector<std::string>& notes);
  void add_section(std::string_view title, std::string_view caption, std::string_view html);

  /// A section for a table, with `html` above it. Nothing for a table without rows.
  void add_table(const Table& table, std::string_view html = {});

  [[nodiscard]] std::string html() const;

 private:
  std::string title_;
  std::string subtitle_;
  std::string links_;
  std::string body_;
  int sections_ = 0;
};

/// A plot of kWideWidth across the page.
std::string wide(const std::string& svg);

/// Plots side by side, as many as fit.
std::string grid(std::vector<Plot> plots);

}  // namespace ridgeq::page
