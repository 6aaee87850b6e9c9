#include "measures/sample.hpp"

#include "image/white_frame.hpp"
#include "measures/best_window.hpp"

namespace ridgeq::measures {

const Box& Sample::crop_box() {
  if (crop_box_) return *crop_box_;
  Box box = inside_white_frame(print_);
  const auto narrow_to = [&box](const Box& part) { box = {box.x + part.x, box.y + part.y, part.width, part.height}; };
  if (box.width == 0 || box.height == 0) return crop_box_.emplace(box);
  if (box.width > kMaxWidth || box.height > kMaxHeight) {
    narrow_to(best_window(print_.crop(box), kMaxWidth, kMaxHeight));
    narrow_to(inside_white_frame(print_.crop(box)));  // So that the window scores as it would by itself.
  }
  return crop_box_.emplace(box);
}

const std::vector<minutiae::Minutia>& Sample::minutiae(minutiae::Detail detail) {
  auto& found = minutiae_ || detail == minutiae::Detail::full ? minutiae_ : positions_;
  if (found) return *found;
  const GreyView pixels = crop();
  return pixels.width > 1 && pixels.height > 1 ? found.emplace(minutiae::extract(pixels, detail)) : found.emplace();
}

}  // namespace ridgeq::measures
