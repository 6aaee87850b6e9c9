#include "lab/synth/print.hpp"

#include <opencv2/imgproc.hpp>

#include "lab/synth/blur.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::synth {
namespace {

/// Adds an earlier press, beside the finger and mostly on the side with more room. Returns where it shows.
cv::Mat1b add_residue(Random random, Impression& finger, const Placement& beside, const Master& earlier,
                      const Scanner& scanner, float residue) {
  const PrintCauses causes{.dry = random.uniform(0, 0.3F), .hard_press = random.uniform(0.2F, 0.8F), .rotation = 0.4F};
  Placement placement = place_finger(random.fork(), earlier, scanner, causes);
  const cv::Point2f room = cv::Point2f(cv::Point(scanner.size)) / 2 - beside.middle +
                           cv::Point2f{random.normal(0, 30), random.normal(0, 20)};
  placement.middle = beside.middle + room * (random.uniform(0.6F, 1.3F) * beside.reach.x / (cv::norm(room) + 1e-3));
  const Impression left = press(random.fork(), earlier, placement, scanner, causes);

  // The finger wipes most of what lies under it.
  cv::Mat1f share(scanner.size, 0.75F * residue);
  share.setTo(0.75F * residue * random.uniform(0.1F, 0.5F), finger.mask);
  finger.contact = cv::max(finger.contact, left.contact.mul(share));
  finger.near = cv::max(finger.near, left.near.mul(share));
  return left.mask & ~finger.mask;
}

/// Small drops sit on the ridges, at their pores, and large ones bridge the valleys.
void add_drops(Random random, Impression& finger, float drops) {
  const cv::Size size = finger.contact.size();
  const float grain = random.log_uniform(4, 13);
  const float patchy = random.uniform(0.2F, 0.8F);
  cv::Mat1f depth = fractal_noise(random, size, grain, 2, 0.3F) + 3.5F / grain * finger.ridges;
  depth += patchy * smooth_noise(random, size, 70) + mix(-2.9F, -0.3F, drops);
  cv::Mat1f covered = cv::min(3 * depth, 1);
  covered.setTo(0, ~finger.mask);
  finger.contact = cv::max(covered, finger.contact * random.uniform(0.6F, 1));
}

cv::Mat1f true_orientation(const Master& master, const cv::Mat2f& on_skin) {
  cv::Mat1f angle(on_skin.size());
  for (int y = 0; y < angle.rows; ++y) {
    for (int x = 0; x < angle.cols; ++x) angle(y, x) = master.orientation(cv::Point(cv::Point2f(on_skin(y, x)) / 2));
  }
  cv::Mat1f along_x;
  cv::Mat1f along_y;
  cv::polarToCart(cv::noArray(), angle, along_x, along_y);
  for (int y = 0; y < angle.rows; ++y) {
    for (int x = 0; x < angle.cols; ++x) {
      const int left = std::min(x, angle.cols - 2);
      const int top = std::min(y, angle.rows - 2);
      const cv::Point2f by_x = on_skin(y, left + 1) - on_skin(y, left);
      const cv::Point2f by_y = on_skin(top + 1, x) - on_skin(top, x);
      const cv::Point2f along(along_x(y, x), along_y(y, x));
      const auto degrees = cv::fastAtan2(static_cast<float>(by_x.cross(along)), static_cast<float>(along.cross(by_y)));
      angle(y, x) = (degrees >= 180 ? degrees - 180 : degrees) * kDegree;
    }
  }
  return angle;
}

cv::Mat1f true_clarity(const cv::Mat1b& image, const cv::Mat1f& ridges, cv::Size cells) {
  // The sums of darkness, its square, height, its square, and their product.
  std::array<cv::Mat1f, 5> sums;
  for (cv::Mat1f& sum : sums) sum = cv::Mat1f(cells, 0);
  cv::Mat1f count(cells, 0);
  for (int y = 0; y < image.rows; y += 2) {
    for (int x = 0; x < image.cols; x += 2) {
      const float dark = 128 - static_cast<float>(image(y, x));
      const float height = ridges(y, x);
      const std::array terms{dark, dark * dark, height, height * height, dark * height};
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i](y / kCell, x / kCell) += terms[i];
      ++count(y / kCell, x / kCell);
    }
  }
  blur(count, 1.6F);
  for (cv::Mat1f& sum : sums) {
    blur(sum, 1.6F);
    sum /= count;
  }
  const auto& [dark, dark_squared, height, height_squared, product] = sums;
  cv::Mat1f deviations;
  cv::sqrt((dark_squared - dark.mul(dark) + 1).mul(height_squared - height.mul(height) + 0.01), deviations);
  return (product - dark.mul(height)) / deviations;
}

}  // namespace

Print take_print(Random random, const Master& master, const Scanner& scanner, const PrintOptions& options) {
  keep_opencv_on_this_thread();
  const PrintCauses& causes = options.causes;
  Print print;
  print.placement = place_finger(random.fork(), master, scanner, causes);
  Impression finger = press(random.fork(), master, print.placement, scanner, causes);
  const Random for_residue = random.fork();
  print.residue = causes.residue > 0 ? add_residue(for_residue, finger, print.placement,
                                                   options.earlier ? *options.earlier : master, scanner, causes.residue)
                                     : cv::Mat1b(scanner.size, 0);
  const Random for_sensor = random.fork();
  if (options.drops > 0) add_drops(random.fork(), finger, options.drops);
  print.image = read_out(for_sensor, scanner, finger.contact, finger.near, causes);

  print.mask = finger.mask;
  print.orientation = true_orientation(master, finger.cells);
  print.clarity = true_clarity(print.image, finger.ridges, finger.cells.size());
  print.landmarks = project(
      master.landmarks, [&](cv::Point2f at) { return print.placement.to_skin(at); }, print.placement.middle,
      print.mask);
  return print;
}

}  // namespace ridgeq::synth
