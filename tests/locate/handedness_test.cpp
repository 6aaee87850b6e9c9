#include "core/contactless/locate/handedness.hpp"

#include <gtest/gtest.h>

#include "scoring.hpp"

namespace ridgeq::locate {
namespace {

TEST(Handedness, IsRightInUnseenScenes) {
  int judged = 0, right = 0;
  for (int number = 0; number < 300; ++number) {
    const scene::Scene scene = test::clear_scene(scene::Shot::four_fingers, number, {300, 400});
    const std::vector<Fingertip> found = find_fingertips(image_view(render(scene)));
    if (found.size() != 4) continue;
    // The generator draws the thumb on the left, and a left-handed frame mirrors that.
    const bool thumb_first = scene.frame.right.cross(scene.frame.down) > 0;
    ++judged;
    right += (thumb_first_odds(found) > 0) == thumb_first ? 1 : 0;
  }
  RecordProperty("right of judged", std::to_string(right) + " of " + std::to_string(judged));
  EXPECT_GT(judged, 280);
  EXPECT_GE(right, 0.98 * judged);
}

}  // namespace
}  // namespace ridgeq::locate
