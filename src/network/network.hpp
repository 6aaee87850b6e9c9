#pragma once

#include <cstdint>
#include <opencv2/core/types.hpp>
#include <vector>

#include "image/plane.hpp"
#include "ridgeq/image.hpp"

namespace ridgeq::network {

/// A grid of feature vectors inside a border of zeros, one cell wide, which the convolutions read as their padding.
class Tensor {
 public:
  /// The inner cells are left unset.
  Tensor(cv::Size size, int channels);

  [[nodiscard]] cv::Size size() const { return size_; }
  [[nodiscard]] int channels() const { return channels_; }
  [[nodiscard]] std::ptrdiff_t stride() const { return values_.stride(); }
  [[nodiscard]] float* at(int x, int y) { return &values_((x + 1) * channels_, y + 1); }
  [[nodiscard]] const float* at(int x, int y) const { return &values_((x + 1) * channels_, y + 1); }

 private:
  cv::Size size_;
  int channels_;
  Plane<float> values_;
};

/// A convolution with what follows it. Tensor 0 is the network's input, and tensor n the result of layer n - 1.
struct Layer {
  static constexpr int kChannelGroup = 16;

  /// As the file stores it.
  struct Shape {
    std::int16_t source;
    std::int16_t addend;  ///< Added to the result, enlarged if it is smaller; 0 for none.
    std::int16_t inputs;
    std::int16_t outputs;  ///< A multiple of kChannelGroup.
    std::int16_t kernel;   ///< 1 or 3.
    std::int16_t stride;
    std::int16_t pools;  ///< The source is first averaged into one cell.
    std::int16_t rectifies;

    /// Of Layer::weights.
    [[nodiscard]] cv::Size weights_size() const {
      return {(1 + kernel * kernel * inputs) * kChannelGroup, outputs / kChannelGroup};
    }
  };

  Shape shape;
  /// A row for each group of outputs: their biases, then their weights by kernel row, kernel column and input.
  Plane<float> weights;
};

/// A convolutional network as training/locator.py writes it. Its results are the same to the bit on every processor.
class Network {
 public:
  /// Throws Error if `file` is not such a network.
  explicit Network(Bytes file);

  [[nodiscard]] Tensor run(Tensor input) const;

 private:
  std::vector<Layer> layers_;
};

/// What Network reads.
std::vector<std::uint8_t> write_network(std::span<const Layer> layers);

/// One convolution, without its pooling. `addend` may be null.
Tensor apply(const Layer& layer, const Tensor& source, const Tensor* addend);

/// Fills `result`. `addend` may be null.
void convolve(const Layer& layer, const Tensor& source, const Tensor* addend, Tensor& result);

}  // namespace ridgeq::network
