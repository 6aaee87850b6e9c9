#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace ridgeq::evaluate {

/// Numbers names in the order in which they first come. It is flat, since reading ten million comparisons is mostly
/// looking up their names, and std::unordered_map misses the cache several times for each.
class Names {
 public:
  std::uint32_t number(std::string_view name) {
    std::uint32_t& slot = slot_of(name);
    if (slot != kFree) return slot;
    const std::uint32_t added = slot = size();
    ends_.push_back(letters_.append(name).size());
    if (std::size_t{2} * size() > slots_.size()) grow();
    return added;
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(ends_.size() - 1); }

  std::string_view operator[](std::uint32_t number) const {
    return {letters_.data() + ends_[number], ends_[number + 1] - ends_[number]};
  }

 private:
  static constexpr std::uint32_t kFree = UINT32_MAX;

  std::uint32_t& slot_of(std::string_view name) {
    for (std::size_t probe = std::hash<std::string_view>()(name);; ++probe) {
      std::uint32_t& slot = slots_[probe & (slots_.size() - 1)];
      if (slot == kFree || (*this)[slot] == name) return slot;
    }
  }

  void grow() {
    slots_.assign(2 * slots_.size(), kFree);
    for (std::uint32_t number = 0; number < size(); ++number) slot_of((*this)[number]) = number;
  }

  std::string letters_;
  std::vector<std::size_t> ends_ = {0};
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(1024, kFree);
};

}  // namespace ridgeq::evaluate
