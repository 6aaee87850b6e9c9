#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace ridgeq::test {

/// The folder of real prints, photos and reference results: RIDGEQ_SHARED, else `shared` beside the checkout.
inline std::filesystem::path shared_data() {
  const char* given = std::getenv("RIDGEQ_SHARED");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  return given != nullptr ? given : std::filesystem::path(RIDGEQ_SOURCE_DIR).parent_path() / "shared";
}

}  // namespace ridgeq::test

#define SKIP_WITHOUT_SHARED_DATA()                                      \
  if (!std::filesystem::exists(ridgeq::test::shared_data() / "prints")) \
  GTEST_SKIP() << "needs the real validation data in " << ridgeq::test::shared_data()
