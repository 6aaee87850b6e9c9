#include "opencv/convert.hpp"

namespace ridgeq {

cv::Mat3b to_mat(const RgbPlanes& planes) {
  cv::Mat3b rgb;
  cv::merge(std::vector<cv::Mat>{as_mat(planes.red), as_mat(planes.green), as_mat(planes.blue)}, rgb);
  return rgb;
}

RgbPlanes to_planes(const cv::Mat3b& rgb) { return sample_rgb(image_view(rgb), {}, size_of(rgb.size())); }

cv::Mat1b upright_mat(const ImageView& image) {
  GreyPlane storage;
  const GreyView grey = upright_grey(image, storage);
  return storage.empty() ? as_mat(grey) : to_mat(storage);
}

}  // namespace ridgeq
