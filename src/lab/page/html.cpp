#include "lab/page/html.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/embedded.hpp"
#include "io/base64.hpp"
#include "io/text.hpp"

RIDGEQ_EMBEDDED(page_style)

namespace ridgeq::page {
namespace {

constexpr std::string_view kFrame = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{0}</title>
<link rel="icon" href="data:,">
<style>
{1}</style>
</head>
<body>
<header><p class="brand">ridgeq</p><h1>{0}</h1><p>{2}</p><nav>{3}</nav></header>
<main>
{4}</main>
</body>
</html>
)";

}  // namespace

std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : valid_utf8(printable(text))) {
    if (std::string_view("&<>\"'").find(letter) == std::string_view::npos) {
      html += letter;
    } else {
      html += fmt::format("&#{};", int{letter});
    }
  }
  return html;
}

std::string jpeg_url(Bytes jpeg) { return "data:image/jpeg;base64," + io::base64(jpeg); }

Page::Page(std::string_view title, std::string_view subtitle) : title_(escaped(title)), subtitle_(escaped(subtitle)) {}

void Page::add_headlines(const std::vector<Headline>& headlines) {
  body_ += R"(<dl class="headlines">)";
  for (const Headline& headline : headlines) {
    body_ += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", escaped(headline.label), escaped(headline.value));
  }
  body_ += "</dl>\n";
}

void Page::add_notes(const std::vector<std::string>& notes) {
  if (notes.empty()) return;
  body_ += R"(<ul class="notes">)";
  for (const std::string& note : notes) body_ += fmt::format("<li>{}</li>", escaped(note));
  body_ += "</ul>\n";
}

void Page::add_section(std::string_view title, std::string_view caption, std::string_view html) {
  ++sections_;
  links_ += fmt::format(R"(<a href="#section-{}">{}</a>)", sections_, escaped(title));
  body_ += fmt::format("<section id=\"section-{}\"><h2>{}</h2><p>{}</p>\n{}</section>\n", sections_, escaped(title),
                       escaped(caption), html);
}

void Page::add_table(const Table& table, std::string_view html) {
  if (!table.rows.empty()) add_section(table.title, table.caption, std::string(html) + as_html(table));
}

std::string Page::html() const {
  const std::string_view style(reinterpret_cast<const char*>(embedded::page_style().data()),
                               embedded::page_style().size());
  return fmt::format(kFrame, title_, style, subtitle_, links_, body_);
}

std::string wide(const std::string& svg) { return R"(<div class="wide" tabindex="0">)" + svg + "</div>\n"; }

std::string grid(std::vector<Plot> plots) {
  if (plots.empty()) return "";
  if (plots.size() == 1) {
    plots[0].width = kWideWidth;
    return wide(as_svg(plots[0]));
  }
  std::string html = R"(<div class="plots">)";
  for (const Plot& plot : plots) html += as_svg(plot);
  return html + "</div>\n";
}

}  // namespace ridgeq::page
