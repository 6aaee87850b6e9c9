// Run by the build for the option RIDGEQ_NFIQ2_MODEL: `ridgeq convert`, before there is a ridgeq.

#include <fmt/core.h>

#include "io/files.hpp"
#include "ridgeq/model.hpp"

int main(int argc, char** argv) try {
  if (argc < 3) throw ridgeq::Error("usage: embed_model MODEL OUTPUT [EDITION]");
  ridgeq::write_file(argv[2], ridgeq::Model::from_file(argv[1], argc > 3 ? argv[3] : "").to_bytes());
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "RIDGEQ_NFIQ2_MODEL: {}\n", error.what());
  return 1;
}
