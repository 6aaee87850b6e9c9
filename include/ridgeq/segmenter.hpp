#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>

#include "ridgeq/export.h"
#include "ridgeq/image.hpp"

namespace ridgeq {

namespace segment {
struct Weights;
}

/// How residue and unrecoverable ridges are told from the foreground.
enum class SegmentMethod : std::uint8_t {
  context,  ///< By a network that sees each block within the whole print.
  paper     ///< As Zhu, Yin, Hu, Zhang and Zhang (2006) do: by a threshold and a least-squares classifier.
};

constexpr auto names_of(SegmentMethod) { return std::array{"context", "paper"}; }

/// The trained weights of both methods. Immutable, cheap to copy, and safe to share between threads.
class RIDGEQ_API Segmenter {
 public:
  static const Segmenter& built_in();

  /// Of a file from `ridgeq train --model segmenter`. These throw Error for any other, and for a damaged one.
  static Segmenter from_file(const std::filesystem::path& path);
  static Segmenter from_memory(Bytes file);

  [[nodiscard]] const segment::Weights& weights() const { return *weights_; }

 private:
  explicit Segmenter(std::shared_ptr<const segment::Weights> weights) : weights_(std::move(weights)) {}

  std::shared_ptr<const segment::Weights> weights_;
};

}  // namespace ridgeq
