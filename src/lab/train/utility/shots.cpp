#include "lab/train/utility/shots.hpp"

#include <opencv2/imgproc.hpp>

#include "core/contactless/prepare/prepare.hpp"
#include "core/image/resize.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"

namespace ridgeq::train {
namespace {

// Apart from the generator's own streams.
constexpr std::uint64_t kStream = 0x5E5510A5;
constexpr std::uint64_t kSiteStream = 0x517E517E;

std::vector<match::plain::PlainMinutia> minutiae_among(const std::vector<synth::Landmark>& landmarks) {
  std::vector<match::plain::PlainMinutia> points;
  for (const synth::Landmark& mark : landmarks) {
    if (mark.is_minutia()) points.push_back({{mark.at.x, mark.at.y}, {mark.direction.x, mark.direction.y}});
  }
  return points;
}

/// `scale` is the picture's resolution over 500 ppi.
cv::Mat1b changed(synth::Random random, const cv::Mat1b& picture, Change change, float scale) {
  cv::Mat1b copy;
  switch (change) {
    case Change::none:
      return picture;
    case Change::cropped:
      return picture({cv::Point{random.integer(1, 5), random.integer(1, 5)}, cv::Point(picture.size())});
    case Change::compressed:
      return as_mat(decode(encode_wsq(image_view(picture))).front().capture.view()).clone();
    case Change::turned:
      cv::rotate(picture, copy, random.integer(cv::ROTATE_90_CLOCKWISE, cv::ROTATE_90_COUNTERCLOCKWISE));
      return copy;
    case Change::negative:
      return 255 - picture;
    case Change::rescanned: {
      const double share = random.uniform(0.58F, 0.85F);
      cv::resize(picture, copy, {}, share, share, cv::INTER_LANCZOS4);
      const float ink = random.uniform(0, 40), paper = random.uniform(210, 255);
      return to_mat(resized(grey_view(copy), size_of(picture.size()))) * ((paper - ink) / 255) + ink;
    }
    case Change::fragment:
      return picture.rowRange(cvRound(picture.rows * random.uniform(0.45F, 0.65F)), picture.rows);
    case Change::blurred:
      cv::GaussianBlur(picture, copy, {}, scale * random.log_uniform(0.5F, 2));
      return copy;
    case Change::noisy: {
      const float deviation = random.log_uniform(2, 30);
      cv::add(picture, deviation * synth::white_noise(random, picture.size()), copy, cv::noArray(), CV_8U);
      return copy;
    }
    case Change::darkened:
      return picture * random.uniform(0.25F, 0.9F);
    case Change::sharpened: {
      cv::GaussianBlur(picture, copy, {}, scale * random.uniform(0.7F, 1.3F));
      const float amount = random.uniform(0.5F, 2.5F);
      cv::addWeighted(picture, 1 + amount, copy, -amount, 0, copy);
      return copy;
    }
    case Change::blocky:
      return as_mat(decode(encode_jpeg(image_view(picture), cvRound(random.log_uniform(4, 50)))).front().capture.view())
          .clone();
  }
  return copy;
}

MeasurableShot prepared_shot(const cv::Mat1b& photo, const locate::Fingertip& fingertip,
                             const std::vector<synth::Landmark>& marks) {
  const prepare::FingertipPrint made = prepare::make_print(image_view(photo), fingertip);
  const auto to_photo = [&](cv::Point2f at) { return as_point(made.to_photo(as_vector(at))); };
  const cv::Mat1b print = to_mat(made.print);
  return {print, minutiae_among(synth::project(marks, to_photo, cv::Point(print.size()) / 2, print < 255))};
}

}  // namespace

SiteSubject::SiteSubject(const synth::Options& population, const synth::Finger& finger)
    : population_(population), finger_(finger) {
  const auto number = static_cast<std::uint64_t>(finger.number);
  const synth::Site site = make_site(synth::Random(population.seed, {kSiteStream, (number - 1) / kFingersOfASite}));
  synth::Random person(population.seed, {kStream, number});
  // A flat arch under creases is the fingerprint that looks most like some other pattern.
  const bool is_flat = person.chance(0.07F);
  if (is_flat) {
    const float flatness = person.uniform(0.5F, 1), age = person.uniform();
    finger_.master = make_master(person.fork(), synth::Pattern::arch, flatness);
    finger_.master = aged(person.fork(), finger_.master, age);
  }
  subject_ = make_subject(person.fork(), site, finger_.master);
  if (is_flat) subject_.creases = std::max(subject_.creases, person.uniform(0, 0.7F));
  finger_.master.skin = subject_.master.skin;
  // Some people's photos are all poor.
  const int lowest = person.integer(5, 60);
  population_.quality = {lowest, std::min(lowest + person.integer(30, 90), 100)};
  population_.framing = synth::Framing::fingertip;
}

Session SiteSubject::capture(Input input, int number) const {
  synth::Random random(population_.seed,
                       {kStream, static_cast<std::uint64_t>(finger_.number), static_cast<std::uint64_t>(number)});
  if (input == Input::photo) return {random, photograph(population_, finger_, number), {}};
  return {random.fork(), {}, press_at_site(random.fork(), subject_)};
}

MeasurableShot Session::shot(Change change) const {
  if (!print.image.empty()) return {changed(random, print.image, change, 1), minutiae_among(print.landmarks)};
  cv::Mat1b grey;
  cv::cvtColor(as_mat(photo.image.view()), grey, cv::COLOR_RGB2GRAY);
  return prepared_shot(changed(random, grey, change, photo.ppi / 500), photo.fingertip, photo.landmarks);
}

MeasurableShot decoy_shot(synth::Random random, Input input, float zoom) {
  const cv::Mat1b picture = make_decoy(random.fork());
  if (input == Input::print) return {picture, {}};
  const cv::Point2f size = cv::Point2f(cv::Point(picture.size())) / zoom;
  locate::Fingertip fingertip;
  fingertip.tip = {size.x / 2, 0};
  fingertip.direction = {0, -1};
  fingertip.length = size.y - 1;
  fingertip.width = std::min(size.x - 1, size.y / 1.3F);
  const float left = (size.x - fingertip.width) / 2;
  fingertip.outline = {{left, size.y - 1}, {left, 0}, {size.x - left, 0}, {size.x - left, size.y - 1}};
  return prepared_shot(picture, fingertip, {});
}

}  // namespace ridgeq::train
