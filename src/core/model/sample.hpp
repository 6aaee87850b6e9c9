#pragma once

#include <memory>
#include <typeindex>
#include <utility>
#include <vector>

#include "core/image/plane.hpp"

#include "ridgeq/assessment.hpp"

namespace ridgeq::measures {

/// What a photo has beside its print.
struct PhotoParts {
  GreyView fingertip{};  ///< Upright and grey, but not enhanced.
  GreyView mask{};       ///< 255 on the finger there.
  Preparation preparation = Preparation::learned;
};

/// One finger to be measured, and whatever has been worked out about it so far. It borrows the pixels, and belongs
/// to one thread at a time.
class Sample {
 public:
  /// `print` is at 500 ppi, with dark ridges.
  explicit Sample(GreyView print, const PhotoParts& photo = {}) : print_(print), photo_(photo) {}
  Sample(const Sample&) = delete;
  Sample& operator=(const Sample&) = delete;

  [[nodiscard]] GreyView print() const { return print_; }
  [[nodiscard]] bool is_photo() const { return photo_.fingertip.data != nullptr; }
  [[nodiscard]] const PhotoParts& photo() const { return photo_; }

  /// A photo's plain fingertip, or a scanner's print.
  [[nodiscard]] GreyView plain() const { return is_photo() ? photo_.fingertip : print_; }

  /// An intermediate result that several measures need: the one T of this sample, made on first use.
  template <typename T, typename... Arguments>
  T& shared(const Arguments&... arguments) {
    for (const auto& [type, result] : shared_) {
      if (type == typeid(T)) return *static_cast<T*>(result.get());
    }
    const auto result = std::make_shared<T>(*this, arguments...);
    shared_.emplace_back(typeid(T), result);
    return *result;
  }

 private:
  GreyView print_;
  PhotoParts photo_;
  std::vector<std::pair<std::type_index, std::shared_ptr<void>>> shared_;
};

}  // namespace ridgeq::measures
