#include <iostream>
#include <ridgeq/ridgeq.hpp>

int main(int argc, char** argv) try {
  const ridgeq::Model model = ridgeq::Model::built_in();
  for (const ridgeq::Assessment& finger : ridgeq::assess(ridgeq::read_file(argc > 1 ? argv[1] : "-"), model)) {
    std::cout << (finger.score ? "score " + std::to_string(*finger.score) : finger.message) << '\n';
    for (const ridgeq::Feedback feedback : finger.feedback) std::cout << ridgeq::advice(feedback) << '\n';
  }
} catch (const ridgeq::Error& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
