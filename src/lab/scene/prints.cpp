#include "lab/scene/truth.hpp"
#include "lab/synth/master.hpp"

namespace ridgeq::scene {

void add_prints(Random& random, Scene& scene) {
  for (const TrueFingertip& fingertip : true_fingertips(scene)) {
    const synth::Master master = synth::make_master(random.fork());
    const int tip_row = std::max(0, cvRound(synth::Master::kJoint - master.length));
    cv::Mat heights;
    cv::extractChannel(master.skin.rowRange(tip_row, cvRound(synth::Master::kJoint)), heights, 0);
    constexpr float kUnit = synth::Texel::kRidgeUnit;
    heights.convertTo(scene.limbs[fingertip.limb].ridges, CV_32F, 1 / kUnit, -128 / kUnit);
  }
}

}  // namespace ridgeq::scene
