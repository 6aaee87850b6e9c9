// Training samples for the locator's two networks, as plain C functions for locator.py.

#include <algorithm>
#include <optional>

#include "core/contactless/locate/views.hpp"
#include "lab/synth/scene/truth.hpp"
#include "opencv/convert.hpp"
#include "tensors.hpp"

namespace {

using namespace ridgeq;

using scene::Random;
using scene::Scene;
using scene::TrueFingertip;

constexpr int kMostFingertips = 5;

/// As locate::FingertipPose, in the generator's terms.
struct DrawnPose {
  cv::Point2f tip;
  cv::Point2f direction;
  float width = 0;
};

DrawnPose pose_of(const TrueFingertip& truth) { return {truth.tip, truth.direction, truth.width}; }

/// Off by as much as the detector is, and sometimes by more.
DrawnPose disturbed(Random& random, const DrawnPose& pose) {
  const float error = random.chance(0.2F) ? 1.7F : 0.8F;
  const cv::Point2f turn = scene::heading(random.normal(0, 7 * scene::kDegree * error));
  const cv::Point2f across = scene::quarter_turn(pose.direction);
  const cv::Point2f direction = pose.direction * turn.x + across * turn.y;
  const cv::Point2f shift{random.normal(0, 0.14F * error), random.normal(0, 0.08F * error)};
  const cv::Point2f pad = pose.tip + (pose.direction * (shift.x - 0.7F) + across * shift.y) * pose.width;
  return {pad + direction * 0.7F * pose.width, direction, pose.width * std::exp(random.normal(0, 0.1F * error))};
}

template <typename Item>
std::optional<Item> any_of(Random& random, const std::vector<Item>& items) {
  if (items.empty()) return {};
  return items[random.integer(0, static_cast<int>(items.size()) - 1)];
}

/// A near miss of a true fingertip: its shadow, its other end, a joint below it, the gap beside it, or it and its
/// neighbour as one.
DrawnPose near_miss(Random& random, const Scene& scene, const TrueFingertip& truth) {
  DrawnPose pose = pose_of(truth);
  switch (random.integer(0, 4)) {
    case 0:
      return {pose.tip + scene.frame.step_in_pixels(scene.lighting.shadow_offset), pose.direction, pose.width};
    case 1:
      return {pose.tip - pose.direction * truth.length * random.uniform(0.9F, 2), -pose.direction, pose.width};
    case 2:
      return {pose.tip - pose.direction * truth.length * random.uniform(0.9F, 2.5F), pose.direction, pose.width};
    case 3:
      pose.tip += scene::quarter_turn(pose.direction) * pose.width * random.sign();
      return {pose.tip - pose.direction * truth.length * random.uniform(0, 2), -pose.direction, pose.width};
    default:
      pose.tip += scene::quarter_turn(pose.direction) * pose.width * random.within(0.7F);
      pose.width *= random.uniform(2, 3.5F);
      return pose;
  }
}

/// Something that the detector might take for a fingertip, or nothing if the kind drawn is not in this scene.
std::optional<DrawnPose> decoy(Random& random, const Scene& scene, const std::vector<TrueFingertip>& truths) {
  std::vector<DrawnPose> poses;
  const float kind = random.uniform();
  if (kind < 0.33F) {
    for (int index = 0; index < std::ssize(scene.limbs); ++index) {
      if (scene.limbs[index].role != scene::Limb::Role::lookalike) continue;
      const TrueFingertip lookalike = measure_limb(scene, index);
      if (lookalike.shown > 0.35F) poses.push_back(pose_of(lookalike));
    }
  } else if (kind < 0.52F) {
    for (const TrueFingertip& truth : truths) {
      if (truth.counts()) poses.push_back(near_miss(random, scene, truth));
      if (truth.shown > 0.08F && truth.shown < 0.2F) return pose_of(truth);
    }
  } else if (kind < 0.8F) {
    for (const scene::BackdropPatch& patch : scene.surroundings) {
      const float width = 2 * patch.reach.y / scene.frame.pixel();
      const cv::Point2f direction = scene.frame.step_in_pixels(patch.axis) * scene.frame.pixel();
      if (width > 6 && width < 90)
        poses.push_back({scene.frame.to_pixel(patch.centre + patch.axis * patch.reach.x), direction, width});
    }
  } else {
    const cv::Point2f tip{random.uniform(0, scene.frame.size.width), random.uniform(0, scene.frame.size.height)};
    poses.push_back({tip, scene::heading(random.within(scene::kPi)), random.log_uniform(8, 130)});
  }
  std::erase_if(poses, [&](const DrawnPose& pose) {
    const auto fits = [&](const TrueFingertip& truth) {
      return truth.shown >= 0.2F && cv::norm(truth.tip - pose.tip) < 0.8 * truth.width &&
             truth.direction.dot(pose.direction) > 0.5F && pose.width < 1.9F * truth.width;
    };
    const cv::Point2f pad = scene.frame.to_scene(pose.tip - pose.direction * pose.width / 3);
    return std::ranges::any_of(truths, fits) || !scene.frame.contains(pad);
  });
  return any_of(random, poses);
}

}  // namespace

extern "C" {

/// Writes the detector's input, and for each fingertip a row of tip, direction, length, width and weight: 1, or -1
/// where either answer will do. `fingertips` must be zeros.
[[gnu::visibility("default")]] void overview_sample(std::uint64_t seed, std::uint64_t index, int width, int height,
                                                    float* input, float* fingertips) {
  Random random(seed, {0, index});
  const scene::Shot shot = scene::random_shot(random);
  const Scene scene = make_scene(random, shot, {width, height});
  copy_out(locate::network_input(to_planes(render(scene))), input);
  std::vector<TrueFingertip> truths = true_fingertips(scene);
  std::erase_if(truths, [](const TrueFingertip& truth) { return !truth.counts() && !truth.doubtful(); });
  CV_Assert(truths.size() <= kMostFingertips);
  for (const TrueFingertip& truth : truths) {
    const std::array row{truth.tip.x,
                         truth.tip.y,
                         truth.direction.x,
                         truth.direction.y,
                         truth.length,
                         truth.width,
                         truth.doubtful() ? -1.F : 1.F};
    fingertips = std::ranges::copy(row, fingertips).out;
  }
}

/// Writes the tracer's input and returns 1 for a pad, 2 for a nail's side and 0 for a decoy. For a finger, it also
/// writes the mask of the whole finger and each pixel's distance before the first joint.
[[gnu::visibility("default")]] int close_up_sample(std::uint64_t seed, std::uint64_t index, float* input, float* mask,
                                                   float* before_joint) {
  Random random(seed, {1, index});
  const bool real = random.chance(0.68F);
  while (true) {
    const scene::Shot shot = scene::random_shot(random);
    const Scene scene = make_scene(random, shot, {random.integer(7, 11) * 16, 192});
    std::vector<TrueFingertip> truths = true_fingertips(scene);
    if (real) std::erase_if(truths, [](const TrueFingertip& truth) { return !truth.counts(); });
    const std::optional<TrueFingertip> truth = any_of(random, truths);
    const std::optional<DrawnPose> pose = !real   ? decoy(random, scene, truths)
                                          : truth ? std::optional(pose_of(*truth))
                                                  : std::nullopt;
    if (!pose) continue;

    const cv::Size size(locate::kCloseUpWidth, locate::kCloseUpHeight);
    const auto [tip, direction, width] = disturbed(random, *pose);
    const Affine to_photo = locate::close_up_map({as_vector(tip), as_vector(direction), width});
    const scene::Window window = scene.frame.through(to_photo, size);
    copy_out(locate::network_input(to_planes(render(scene, window)), to_photo, size_of(scene.frame.size)), input);
    if (!real) return 0;
    true_mask(scene, truth->limb, window, false).copyTo(cv::Mat1f(size.height, size.width, mask));
    const scene::Limb& limb = scene.limbs[truth->limb];
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        *before_joint++ = (limb.joint - (window.to_scene(x, y) - limb.tip).dot(limb.axis)) / window.pixel();
      }
    }
    return truth->nail_side ? 2 : 1;
  }
}
}
