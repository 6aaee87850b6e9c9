#include "nfiq2/measures/crop.hpp"

#include "core/image/best_window.hpp"
#include "nfiq2/measures/white_frame.hpp"

namespace ridgeq::measures::iso {
namespace {

Box box_of(GreyView print) {
  Box box = inside_white_frame(print);
  const auto narrow_to = [&box](const Box& part) { box = {box.x + part.x, box.y + part.y, part.width, part.height}; };
  if (box.width > 0 && box.height > 0 && (box.width > kMaxWidth || box.height > kMaxHeight)) {
    narrow_to(best_window(print.crop(box), kMaxWidth, kMaxHeight));
    narrow_to(inside_white_frame(print.crop(box)));  // So that the window scores as it would by itself.
  }
  return box;
}

}  // namespace

Crop::Crop(const Sample& sample) : Crop(sample, box_of(sample.print())) {}

}  // namespace ridgeq::measures::iso
