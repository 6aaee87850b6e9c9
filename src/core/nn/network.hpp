#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/image/plane.hpp"
#include "ridgeq/image.hpp"

namespace ridgeq::nn {

/// A grid of feature vectors inside a border of zeros, one cell wide, which the convolutions read as their padding.
class Tensor {
 public:
  /// The inner cells are left unset.
  Tensor(Size size, int channels);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int channels() const { return channels_; }
  [[nodiscard]] std::ptrdiff_t stride() const { return values_.stride(); }
  [[nodiscard]] float* at(int x, int y) { return &values_((x + 1) * channels_, y + 1); }
  [[nodiscard]] const float* at(int x, int y) const { return &values_((x + 1) * channels_, y + 1); }

 private:
  Size size_;
  int channels_;
  Plane<float> values_;
};

/// Zeros everywhere.
Tensor zeros(Size size, int channels);

/// The smooth one is (x + sqrt(x * x + 1)) / 2, which gives scores no kinks.
enum Activation : std::uint8_t { kLinear, kRelu, kSmoothRelu };

/// A convolution with what follows it. Tensor 0 is the network's input, and tensor n the result of layer n - 1.
struct Layer {
  static constexpr int kChannelGroup = 16;

  /// As the file stores it.
  struct Shape {
    std::int16_t source;
    std::int16_t skip;  ///< A skip connection: added to the result, enlarged if it is smaller; 0 for none.
    std::int16_t inputs;
    std::int16_t outputs;  ///< A multiple of kChannelGroup.
    std::int16_t kernel;   ///< 1 or 3.
    std::int16_t stride;
    std::int16_t pools;  ///< The source is first averaged into one cell.
    std::int16_t activation;

    /// Of Layer::weights.
    [[nodiscard]] Size weights_size() const {
      return {(1 + kernel * kernel * inputs) * kChannelGroup, outputs / kChannelGroup};
    }
  };

  Shape shape;
  /// A row for each group of outputs: their biases, then their weights by kernel row, kernel column and input.
  Plane<float> weights{shape.weights_size(), 0};

  /// Input -1 is the bias. The others count through the whole kernel.
  float& weight(int input, int output) {
    return weights((1 + input) * kChannelGroup + output % kChannelGroup, output / kChannelGroup);
  }
  [[nodiscard]] float weight(int input, int output) const { return const_cast<Layer&>(*this).weight(input, output); }
};

/// Stored layers follow this, each as its shape and its weights in half precision.
inline constexpr std::string_view kLayersSignature = "ridgeqN1";
/// After this one, a group of outputs has its biases and its steps in half precision, and then each weight as a signed
/// byte of steps.
inline constexpr std::string_view kByteLayersSignature = "ridgeqN2";

/// What runs every network of the product. Its results are the same to the bit on every processor.
struct Network {
  /// From the parameters of a model file. Throws Error if they are cut short, but trusts the layers' shapes.
  static Network read(Bytes stored);

  [[nodiscard]] Tensor run(Tensor input) const;

  std::vector<Layer> layers;
};

/// One convolution, without its pooling. `skip` may be null.
Tensor apply(const Layer& layer, const Tensor& source, const Tensor* skip);

/// Fills `result`. `skip` may be null.
void convolve(const Layer& layer, const Tensor& source, const Tensor* skip, Tensor& result);

}  // namespace ridgeq::nn
