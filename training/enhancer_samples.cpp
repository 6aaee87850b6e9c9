// Training samples for the enhancer, as a plain C function for enhancer.py.

#include <opencv2/imgproc.hpp>

#include "core/contactless/prepare/enhancer_input.hpp"
#include "core/image/cells.hpp"
#include "lab/synth/noise.hpp"
#include "lab/synth/photo.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/capture.hpp"
#include "tensors.hpp"

namespace {

using namespace ridgeq;
using synth::Random;

constexpr int kPhotosOfAFinger = 4;

/// Most are hard but can be read, as photos of four fingers are.
synth::PhotoCauses draw_causes(Random& random) {
  synth::PhotoCauses causes =
      synth::photo_causes(random.fork(), random.chance(0.25F) ? random.integer(5, 50) : random.integer(50, 100));
  const auto raise = [&](float& cause, float chance, float most) {
    const float strength = random.uniform(0, most);
    if (random.chance(chance)) cause = std::max(cause, strength);
  };
  raise(causes.distance, 0.5F, 0.6F);
  raise(causes.blur, 0.3F, 0.55F);
  raise(causes.low_contrast, 0.3F, 0.5F);
  raise(causes.creases, 0.7F, 1);
  raise(causes.roll, 0.3F, 0.7F);
  raise(causes.glare, 0.2F, 0.6F);
  raise(causes.compression, 0.2F, 0.6F);
  if (random.chance(0.04F)) causes.wear = 1.3F;
  return causes;
}

/// Dry skin, and the back of a finger, have streaks as fine as ridges.
void add_streaks(Random& random, cv::Mat1b& grey, float scale) {
  const int side = cvCeil(cv::norm(cv::Point(grey.size())));
  const cv::Size2f grain{scale * random.uniform(3, 8), scale * random.log_uniform(5, 50)};
  cv::Matx23d turn = cv::getRotationMatrix2D(cv::Point(side, side) / 2,
                                             random.chance(0.5F) ? random.normal(0, 12) : random.within(90), 1);
  turn(0, 2) -= (side - grey.cols) / 2.0;
  turn(1, 2) -= (side - grey.rows) / 2.0;
  cv::Mat1f streaks;
  cv::warpAffine(synth::smooth_noise(random, {side, side}, grain), streaks, turn, grey.size());
  const cv::Mat1f where = cv::max(synth::smooth_noise(random, grey.size(), 130 * scale) + 0.5, 0);
  cv::add(grey, streaks.mul(where, random.log_uniform(0.7F, 5)), grey, cv::noArray(), CV_8U);
}

/// Photos get shrunk, at times so roughly that the ridges alias, and saved again.
cv::Mat1b shrunk(Random& random, const cv::Mat1b& grey, float share) {
  cv::Mat1b small;
  cv::resize(grey, small, {}, share, share, random.chance(0.5F) ? cv::INTER_AREA : cv::INTER_CUBIC);
  return as_mat(decode(encode_jpeg(image_view(small), random.integer(70, 96))).front().capture.view()).clone();
}

/// The locator errs, and people's ridges are finer and coarser for their fingers than the generator's.
locate::Fingertip disturbed(Random& random, locate::Fingertip fingertip, const Affine& to_copy) {
  fingertip.tip = to_copy(fingertip.tip);
  fingertip.length *= to_copy.scale() * random.uniform(0.9F, 1.1F);
  fingertip.width *= to_copy.scale() * std::exp(random.normal(0, 0.08F));
  fingertip.direction = fingertip.direction * unit_at(random.normal(0, 0.06F));
  const Vector shift = 0.015F * fingertip.width * Vector{random.normal(), random.normal()};
  for (Vector& point : fingertip.outline) point = to_copy(point) + shift;
  return fingertip;
}

}  // namespace

/// Writes the enhancer's input, of at most `rows` by `columns` cells, and the true ridges' height at each of its
/// pixels. Both must be zeros.
extern "C" [[gnu::visibility("default")]] void fingertip_sample(std::uint64_t seed, std::uint64_t index, int rows,
                                                                int columns, float* cells, float* ridges) {
  // A master takes longer to make than its photo does.
  static std::pair<std::uint64_t, std::uint64_t> made_for;
  static synth::Master master;
  if (const std::pair finger(seed, index / kPhotosOfAFinger); master.skin.empty() || finger != made_for) {
    made_for = finger;
    Random own(seed, {2, finger.second});
    const float age = own.uniform();
    master = synth::make_master(own.fork());
    master = aged(own.fork(), master, age * age);
  }

  Random random(seed, {3, index});
  const float tone = random.uniform();
  const synth::Skin skin = synth::make_skin(random, tone);
  const synth::PhotoOptions options{.causes = draw_causes(random), .light = {}, .among_others = random.chance(0.4F)};
  const synth::Photo photo = take_photo(random.fork(), master, skin, options);
  cv::Mat1b grey;
  cv::cvtColor(as_mat(photo.image.view()), grey, cv::COLOR_RGB2GRAY);
  if (random.chance(0.25F)) add_streaks(random, grey, photo.ppi / 500);
  const float share = photo.ppi > 250 && random.chance(0.12F) ? random.uniform(0.25F, 0.7F) : 1;
  if (share < 1) grey = shrunk(random, grey, share);
  const Affine to_copy = Affine::rescaling(share, share);

  const prepare::UprightFingertip upright =
      prepare::turn_upright(image_view(grey), disturbed(random, photo.fingertip, to_copy));
  const prepare::EnhancerInput input(upright);
  const Size grid = input.cells.size();
  CV_Assert(grid.width == columns && grid.height <= rows);
  copy_out(input.cells, cells);

  const Affine to_photo = to_copy.inverse() * upright.to_photo;
  cv::Mat2f on_skin(as_cv(grid));
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      const Vector centre = Affine::rescaling(kCellPixels, kCellPixels)(position(x, y));
      on_skin(y, x) = photo.to_skin(as_point(to_photo(input.unrolling.to_crop(centre))));
    }
  }
  cv::resize(on_skin, on_skin, on_skin.size() * kCellPixels);
  cv::Mat1b wave;
  cv::remap(master.wave, wave, on_skin, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  cv::Mat1f heights(wave.rows, wave.cols, ridges);
  wave.convertTo(heights, CV_32F, 1 / synth::Texel::kRidgeUnit, -128 / synth::Texel::kRidgeUnit);
}
