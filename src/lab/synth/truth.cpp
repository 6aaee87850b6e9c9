#include "lab/synth/truth.hpp"

#include <fmt/core.h>

#include "io/files.hpp"
#include "io/mark.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"

namespace ridgeq::synth {
namespace {

template <typename Causes, std::size_t kCount>
std::string cause_cells(const Causes& causes, const std::array<CauseField<Causes>, kCount>& fields) {
  std::string cells;
  for (const auto& field : fields) cells += fmt::format(",{:.0f}", 100 * causes.*field.strength);
  return cells;
}

TruthRows describe(const std::string& file, const Finger& finger, int quality, const std::vector<Landmark>& landmarks) {
  TruthRows rows;
  for (const Landmark& landmark : landmarks) {
    const std::string place = fmt::format("{},{:.1f},{:.1f}", file, landmark.at.x, landmark.at.y);
    if (landmark.is_minutia()) {
      // In the units of `ridgeq minutiae`.
      const int angle = cvRound(std::atan2(-landmark.direction.y, landmark.direction.x) * 128 / kPi) & 255;
      rows.minutiae += fmt::format("{},{},{}\n", place, angle, landmark.type == Landmark::Feature::ending ? 1 : 2);
    } else {
      rows.singular_points +=
          fmt::format("{},{}\n", place, landmark.type == Landmark::Feature::core ? "core" : "delta");
    }
  }
  rows.samples = fmt::format("{},{},{},{},{}", file, finger.number, name_of(finger.master.pattern), quality,
                             std::ranges::count_if(landmarks, &Landmark::is_minutia));
  return rows;
}

void write_picture(const std::filesystem::path& folder, std::string_view what, const std::string& stem,
                   const cv::Mat1b& picture) {
  write_file(folder / "truth" / what / (stem + ".png"), io::marked(encode_png(image_view(picture)), {kCommand}));
}

/// Whole degrees, anticlockwise as displayed.
cv::Mat1b orientation_picture(const cv::Mat1f& orientation) {
  cv::Mat1b degrees;
  orientation.convertTo(degrees, CV_8U, -1 / kDegree, 180);
  return degrees.setTo(0, degrees == 180);
}

}  // namespace

TruthRows truth_headers(Kind kind) {
  std::string samples = "file,finger_id,pattern,quality,minutiae,";
  samples += kind == Kind::photo ? "skin_tone,light,ppi,tip_x,tip_y,direction_x,direction_y,length,width"
                                 : "sensor,finger_pixels,residue_pixels";
  for (const Cause& cause : causes_of(kind)) samples += fmt::format(",{}", cause.name);
  return {samples + '\n', "file,x,y,angle,type\n", "file,x,y,type\n"};
}

std::vector<std::string_view> truth_pictures(Kind kind) {
  if (kind == Kind::print) return {"masks", "residue", "orientation", "clarity"};
  return {"masks"};
}

TruthRows write_sample(const std::filesystem::path& folder, const std::string& stem, const Finger& finger,
                       const PhotoSample& photo) {
  const std::string file = stem + ".jpg";
  write_file(folder / file, io::marked(photo.jpeg, {kCommand, {}, /*is_capture=*/true}));
  write_picture(folder, "masks", stem, photo.mask);

  TruthRows rows = describe(file, finger, photo.quality, photo.landmarks);
  const locate::Fingertip& tip = photo.fingertip;
  rows.samples += fmt::format(",{},{},{:.0f},{:.1f},{:.1f},{:.4f},{:.4f},{:.1f},{:.1f}{}\n", finger.skin_tone,
                              name_of(photo.light), photo.ppi, tip.tip.x, tip.tip.y, tip.direction.x, tip.direction.y,
                              tip.length, tip.width, cause_cells(photo.causes, kPhotoCauses));
  return rows;
}

TruthRows write_sample(const std::filesystem::path& folder, const std::string& stem, const Finger& finger,
                       const PrintSample& print) {
  const std::string file = stem + ".png";
  write_file(folder / file, io::marked(encode_png(image_view(print.image), 500), {kCommand, {}, /*is_capture=*/true}));
  cv::Mat1b clarity;
  print.clarity.convertTo(clarity, CV_8U, 255);
  write_picture(folder, "masks", stem, print.mask);
  write_picture(folder, "residue", stem, print.residue);
  write_picture(folder, "orientation", stem, orientation_picture(print.orientation));
  write_picture(folder, "clarity", stem, clarity);

  TruthRows rows = describe(file, finger, print.quality, print.landmarks);
  rows.samples += fmt::format(",{},{},{}{}\n", name_of(finger.scanner.sensor), cv::countNonZero(print.mask),
                              cv::countNonZero(print.residue), cause_cells(print.causes, kPrintCauses));
  return rows;
}

}  // namespace ridgeq::synth
