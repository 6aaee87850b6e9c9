// Photographs real scans as the skin of synthetic fingers, which gives many real ridge patterns with real mates. The
// photos serve to validate the preparation, and never to train it.
//
//     bench_wrapped_scans OUT PRINT...
//
// The prints are at 500 ppi, and named FINGER_IMPRESSION.

#include <fmt/core.h>

#include <filesystem>
#include <opencv2/imgproc.hpp>

#include "core/base/checksum.hpp"
#include "core/quality/core_point.hpp"
#include "io/files.hpp"
#include "io/sample_name.hpp"
#include "lab/synth/blur.hpp"
#include "lab/synth/photo.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"
#include "ridgeq/files.hpp"
#include "support/reading.hpp"

namespace {

using namespace ridgeq;
using synth::Random;
using synth::Texel;

Random stream_of(std::string_view name) {
  return Random(checksum({reinterpret_cast<const std::uint8_t*>(name.data()), name.size()}));
}

/// Puts the print's dark lines in place of the master's ridges, core upon core. The skin around them is smooth.
void transplant(const cv::Mat1b& print, synth::Master& master) {
  const RidgeMap map = ridge::analyse(grey_view(print));
  cv::Mat1f heights = print, shading = heights.clone();
  synth::blur(shading, 4);
  heights = shading - heights;
  cv::Mat1f contrast = heights.mul(heights);
  synth::blur(contrast, 10);
  cv::sqrt(contrast + 4, contrast);
  heights = cv::max(cv::min(heights / contrast, 1.2), -1.2) * Texel::kRidgeUnit + 128;
  heights.setTo(128, as_mat(map.segmentation.mask()) == 0);

  const cv::Point2f shift = master.centre - as_point(map.to_print()(quality::core_point_of(map).centre));
  cv::Mat1b ridges;
  cv::warpAffine(cv::Mat1b(heights), ridges, cv::Matx23f(1, 0, shift.x, 0, 1, shift.y), master.skin.size(),
                 cv::INTER_LINEAR, cv::BORDER_CONSTANT, 128);
  cv::insertChannel(ridges, master.skin, offsetof(Texel, ridge));
}

void photograph_scan(const std::filesystem::path& print, const std::filesystem::path& out) {
  const std::string stem = print.stem();
  Random own = stream_of(io::finger_of(stem).value_or(stem));
  synth::Master master = synth::make_master(own.fork());
  master.width = own.uniform(360, 400);  // Scans' ridges are coarse for the generator's narrower fingers.
  const float tone = own.uniform();
  const synth::Skin skin = synth::make_skin(own, tone);
  transplant(upright_mat(test::read_capture(print).view()).clone(), master);

  Random random = stream_of(stem);
  synth::PhotoOptions options;
  const int quality = random.integer(65, 100);
  options.causes = synth::photo_causes(random.fork(), quality);
  options.causes.distance = random.uniform(0, 0.35F);
  write_file(out / (stem + ".jpg"), take_photo(random.fork(), master, skin, options).jpeg);
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 3) throw Error("give a folder for the photos, and then the prints");
  std::filesystem::create_directories(arguments[1]);
  for (int i = 2; i < count; ++i) photograph_scan(arguments[i], arguments[1]);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
