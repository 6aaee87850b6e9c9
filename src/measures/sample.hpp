#pragma once

#include <memory>
#include <optional>
#include <typeindex>
#include <utility>
#include <vector>

#include "image/plane.hpp"
#include "minutiae/extract.hpp"

namespace ridgeq::measures {

/// The largest print that the ISO measures and the extractor are defined for.
inline constexpr int kMaxWidth = 800;
inline constexpr int kMaxHeight = 1000;

/// One finger to be measured, and whatever has been worked out about it so far. It borrows the pixels, and belongs
/// to one thread at a time.
class Sample {
 public:
  /// `print` is at 500 ppi, with dark ridges. A photo also has `plain`: its upright grey fingertip, not enhanced.
  explicit Sample(GreyView print, GreyView plain = {}) : print_(print), plain_(plain) {}
  /// A scanner's print whose crop_box() is already known.
  Sample(const Box& crop_box, GreyView print) : print_(print), crop_box_(crop_box) {}
  Sample(const Sample&) = delete;
  Sample& operator=(const Sample&) = delete;

  [[nodiscard]] GreyView print() const { return print_; }
  [[nodiscard]] bool is_photo() const { return plain_.data != nullptr; }

  /// A photo's plain fingertip, or a scanner's print.
  [[nodiscard]] GreyView plain() const { return is_photo() ? plain_ : print_; }

  /// The print without its white frame; where that is larger than 800 by 1000, the window with the most ridges.
  /// It may be empty.
  const Box& crop_box();
  GreyView crop() { return print_.crop(crop_box()); }

  /// Of crop(), in its coordinates. Ask for the full detail first if it will be needed, or they are extracted twice.
  const std::vector<minutiae::Minutia>& minutiae(minutiae::Detail detail = minutiae::Detail::full);

  /// An intermediate result that several measures need: the one T of this sample, made on first use as T(*this).
  template <typename T>
  T& shared() {
    for (const auto& [type, result] : shared_) {
      if (type == typeid(T)) return *static_cast<T*>(result.get());
    }
    const auto result = std::make_shared<T>(*this);
    shared_.emplace_back(typeid(T), result);
    return *result;
  }

 private:
  GreyView print_;
  GreyView plain_;
  std::optional<Box> crop_box_;
  std::optional<std::vector<minutiae::Minutia>> positions_;
  std::optional<std::vector<minutiae::Minutia>> minutiae_;
  std::vector<std::pair<std::type_index, std::shared_ptr<void>>> shared_;
};

}  // namespace ridgeq::measures
