#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "ridgeq/image.hpp"

namespace ridgeq::model {

static_assert(std::endian::native == std::endian::little, "model files are little-endian");

/// Throws the Error for a file whose content makes no sense.
[[noreturn]] void damaged(std::string_view why);

/// Appends the fields of a model file. A list or a text is a 32-bit count and then its items.
struct FieldWriter {
  template <typename T>
  void number(T value) {
    append(&value, 1);
  }

  template <typename Range>
  void list(const Range& items) {
    number(static_cast<std::uint32_t>(items.size()));
    append(items.data(), items.size());
  }

  std::vector<std::uint8_t> bytes;

 private:
  template <typename T>
  void append(const T* items, std::size_t count) {
    static_assert(std::is_arithmetic_v<T>);
    bytes.resize(bytes.size() + count * sizeof(T));
    if (count > 0) std::memcpy(&bytes[bytes.size() - count * sizeof(T)], items, count * sizeof(T));
  }
};

/// Reads what FieldWriter wrote. It never reads past the end, nor allocates more than the bytes that are left.
class FieldReader {
 public:
  explicit FieldReader(Bytes bytes) : rest_(bytes) {}

  template <typename T>
  T number() {
    T value;
    std::memcpy(&value, take(sizeof(T)).data(), sizeof(T));
    return value;
  }

  template <typename T>
  std::vector<T> list() {
    const Bytes bytes = take(std::uint64_t{number<std::uint32_t>()} * sizeof(T));
    std::vector<T> items(bytes.size() / sizeof(T));
    if (!bytes.empty()) std::memcpy(items.data(), bytes.data(), bytes.size());
    return items;
  }

  std::string text() {
    const Bytes bytes = take(number<std::uint32_t>());
    return {bytes.begin(), bytes.end()};
  }

  [[nodiscard]] Bytes rest() const { return rest_; }

 private:
  Bytes take(std::uint64_t count) {
    if (count > rest_.size()) damaged("it ends too soon");
    const Bytes taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  Bytes rest_;
};

}  // namespace ridgeq::model
