#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace ridgeq::test {

/// Runs `check` once on each Highway target that is built in and that this machine runs.
template <typename Check>
void on_every_target(const Check& check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace ridgeq::test
