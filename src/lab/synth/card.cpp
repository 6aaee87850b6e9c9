#include "lab/synth/card.hpp"

#include <opencv2/imgproc.hpp>
#include <string>

#include "lab/synth/arithmetic.hpp"
#include "lab/synth/blur.hpp"
#include "lab/synth/noise.hpp"

namespace ridgeq::synth {
namespace {

constexpr int kInkingCell = 4;  // In pixels.

std::string letters(Random& random, char first, int kinds) {
  std::string text(random.integer(3, 24), ' ');
  for (char& letter : text)
    letter = random.chance(0.15F) ? ' ' : static_cast<char>(first + random.integer(0, kinds - 1));
  return text;
}

/// Anywhere, but most often along the top or the bottom, where a card has its captions.
int any_row(Random& random, int height) {
  return cvRound(height * (random.chance(0.6F) ? 0.5F + random.sign() * random.uniform(0.3F, 0.5F) : random.uniform()));
}

void draw_writing(Random& random, cv::Mat1b& sheet) {
  const int width = sheet.cols;
  for (int line = random.chance(0.75F) ? random.integer(1, 2) : 0; line > 0; --line) {
    const float scale = random.log_uniform(0.7F, 2.2F);
    const std::string text = random.chance(0.7F) ? letters(random, 'A', 26) : letters(random, '0', 10);
    const cv::Point start{random.integer(-width / 2, width / 2), any_row(random, sheet.rows) + cvRound(10 * scale)};
    const int font = random.integer(cv::FONT_HERSHEY_DUPLEX, cv::FONT_HERSHEY_TRIPLEX);
    const int stroke = cvRound(scale * random.uniform(1.5F, 4.5F));
    cv::putText(sheet, text, start, font, scale, random.integer(150, 245), stroke, cv::LINE_AA);
  }
  for (int rule = random.integer(-1, 2); rule > 0; --rule) {
    const bool is_level = random.chance(0.7F);
    const int at = any_row(random, is_level ? sheet.rows : width);
    const int darkness = random.integer(100, 245);
    cv::line(sheet, is_level ? cv::Point(0, at) : cv::Point(at, 0),
             is_level ? cv::Point(width, at) : cv::Point(at, sheet.rows), darkness, random.integer(1, 8), cv::LINE_AA);
  }
  if (random.chance(0.2F)) {
    const std::string text = letters(random, 'a', 26).substr(0, 5);
    const cv::Point start{random.integer(-width / 2, width), random.integer(0, sheet.rows)};
    const float scale = random.uniform(2, 6);
    const int darkness = random.integer(60, 210);
    cv::putText(sheet, text, start, cv::FONT_HERSHEY_SCRIPT_SIMPLEX, scale, darkness, random.integer(3, 12),
                cv::LINE_AA);
  }
}

cv::Mat1f as_shares(const cv::Mat1b& levels, float sigma) {
  cv::Mat1f shares;
  levels.convertTo(shares, CV_32F, 1.0 / 255);
  blur(shares, sigma);
  return shares;
}

}  // namespace

CardMarks mark_card(Random random, cv::Size size) {
  cv::Mat1b writing(size, 0);
  draw_writing(random, writing);
  const double degrees = random.chance(0.85F) ? random.normal(0, 12) : random.within(180);
  cv::warpAffine(writing.clone(), writing, cv::getRotationMatrix2D(cv::Point(size) / 2, degrees, 1), size);
  cv::Mat1b holes(size, 0);
  if (random.chance(0.15F)) {
    const cv::Point centre{random.integer(0, size.width), any_row(random, size.height)};
    const int radius = random.integer(45, 70);
    cv::circle(holes, centre, radius, random.integer(225, 255), cv::FILLED);
  }
  return {as_shares(writing, random.uniform(0.6F, 1.3F)), as_shares(holes, 1)};
}

cv::Mat1b page_of_text(Random& random, cv::Size size) {
  const float scale = random.log_uniform(0.25F, 2);
  const int font = random.integer(cv::FONT_HERSHEY_SIMPLEX, cv::FONT_HERSHEY_SCRIPT_COMPLEX);
  const int stroke = random.integer(1, 1 + cvRound(2 * scale));
  const int leading = cvRound(scale * random.uniform(24, 42));
  const char first = random.chance(0.7F) ? 'a' : 'A';
  cv::Mat1b page(size, 255);
  for (int y = leading; y < size.height; y += leading) {
    std::string line;
    while (12 * scale * line.size() < size.width) line += letters(random, first, 26);
    cv::putText(page, line, {2, y}, font, scale, 0, stroke, cv::LINE_AA);
  }
  if (random.chance(0.2F)) cv::resize(page.t(), page, size);
  return page;
}

cv::Mat1f uneven_inking(Random random, const cv::Mat1f& finger) {
  const cv::Size cells = finger.size();
  cv::Mat1f loss = smooth_noise(random, cells, random.uniform(12, 40));
  loss *= random.uniform(0, 0.5F);
  cv::Mat1f inside;
  cv::distanceTransform(finger > 0.5F, inside, cv::DIST_L2, cv::DIST_MASK_3);
  const cv::Point2f sideways = heading(random.within(kPi));
  const float slope = random.uniform(0, 1.8F) / static_cast<float>(cells.width);
  const float rim = random.uniform(3, 16);
  const float at_rim = random.chance(0.6F) ? random.uniform(-0.7F, 1.8F) : 0;
  const float at_edge = random.chance(0.3F) ? random.uniform(0.3F, 1.3F) : 0;  // Where the roller's ink ran out.
  const float edge = random.uniform(-0.1F, 0.3F) * static_cast<float>(cells.width);
  const float joint = random.uniform(0.55F, 0.9F) * static_cast<float>(cells.height);
  const float below_joint = random.chance(0.5F) ? random.uniform(-1, 1.6F) : 0;
  const float overall = random.chance(0.5F) ? random.uniform(0, 1.7F) : 0;
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      const float aside = sideways.dot(cv::Point(x, y) - cv::Point(cells) / 2);
      const float lost = loss(y, x) + slope * aside +
                         at_edge * smoothstep(edge - 5, edge + 5, aside + 10 * loss(y, x)) +
                         at_rim * smoothstep(rim + 2, rim - 2, inside(y, x) - slope * aside * rim) +
                         below_joint * smoothstep(joint - 4, joint + 4, static_cast<float>(y));
      loss(y, x) = std::clamp(std::exp(-overall - lost), 0.06F, 1.15F);
    }
  }
  return loss;
}

cv::Mat1b on_card(Random random, const cv::Mat1b& print, const cv::Mat1b& mask, float paper) {
  cv::Mat1f finger, gain, light;
  cv::resize(cv::Mat1f(mask) / 255, finger, mask.size() / kInkingCell, 0, 0, cv::INTER_AREA);
  cv::resize(uneven_inking(random.fork(), finger), gain, print.size());
  const CardMarks marks = mark_card(random.fork(), print.size());
  light = paper - gain.mul(paper - cv::Mat1f(print));
  light = light.mul(1 - marks.writing).mul(1 - marks.holes);
  const float grain = random.uniform(1, 4);
  return light + grain * smooth_noise(random, print.size(), 1.5F);
}

}  // namespace ridgeq::synth
