#include "core/image/warp.hpp"

#include <array>

#include "core/image/resize.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/image/warp.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/image/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ridgeq::HWY_NAMESPACE {
namespace {

HWY_INLINE Ints whole(int value) { return hn::Set(kInts, value); }

/// Where the pixels from (x, y) on lie in the source, held within `margin` of its edges, in 1/256 of a pixel.
HWY_INLINE std::array<Ints, 2> places(const Affine& to_source, int x, int y, Size source, int margin) {
  const Floats columns = hn::ConvertTo(kFloats, hn::Iota(kInts, x));
  const Vectors at = plus(all(to_source(position(0, y))), scaled(columns, all(to_source.right)));
  const auto fixed = [margin](Floats place, int size) HWY_ATTR {
    const Floats within = hn::Clamp(place, all(margin), all(std::max(size - 1 - margin, margin)));
    return hn::ConvertTo(kInts, within * all(256) + all(0.5F));
  };
  return {fixed(at.x, source.width), fixed(at.y, source.height)};
}

/// The four bytes from each offset on. Those past `last`, the offset of the last whole word, come as 0.
HWY_INLINE Ints words_at(const std::uint8_t* bytes, Ints offsets, Ints last) {
  const hn::RebindToUnsigned<decltype(kInts)> tag;
  const Ints safe = hn::Min(offsets, last);
  const Ints words = hn::GatherOffset(kInts, reinterpret_cast<const std::int32_t*>(bytes), safe);
  if (hn::AllTrue(kInts, safe == offsets)) return words;
  return hn::BitCast(kInts, hn::BitCast(tag, words) >> hn::BitCast(tag, hn::ShiftLeft<3>(offsets - safe)));
}

HWY_INLINE Ints byte_of(Ints words, int index) { return hn::And(hn::ShiftRightSame(words, 8 * index), whole(255)); }

HWY_INLINE Ints between(Ints from, Ints to, Ints share) { return hn::ShiftLeft<8>(from) + (to - from) * share; }

void interpolate_linear(GreyView source, int depth, int last_word, const Affine& to_source,
                        std::span<GreyPlane> planes) {
  const Ints last = whole(last_word);
  const Ints stride = whole(static_cast<int>(source.stride));
  for (int y = 0; y < planes[0].height(); ++y) {
    for (int x = 0; x < planes[0].width(); x += kLanes) {
      const auto [across, down] = places(to_source, x, y, source.size(), 0);
      const Ints share_x = hn::And(across, whole(255));
      const Ints share_y = hn::And(down, whole(255));
      // A neighbour without a share may lie outside, and is not read.
      const Ints upper = hn::ShiftRight<8>(down) * stride + hn::ShiftRight<8>(across) * whole(depth);
      const Ints lower = upper + hn::IfThenElseZero(share_y > whole(0), stride);
      const Ints right = hn::IfThenElseZero(share_x > whole(0), whole(depth));
      const Ints a = words_at(source.data, upper, last);
      const Ints c = words_at(source.data, lower, last);
      const Ints b = depth > 2 ? words_at(source.data, upper + right, last) : hn::ShiftRightSame(a, 8 * depth);
      const Ints d = depth > 2 ? words_at(source.data, lower + right, last) : hn::ShiftRightSame(c, 8 * depth);
      for (int i = 0; i < std::ssize(planes); ++i) {
        const Ints level = between(between(byte_of(a, i), byte_of(b, i), share_x),
                                   between(byte_of(c, i), byte_of(d, i), share_x), share_y);
        store_as(hn::DemoteTo(kNarrowBytes, hn::ShiftRight<16>(level + whole(1 << 15))), &planes[i](x, y));
      }
    }
  }
}

HWY_INLINE std::array<Floats, 4> cubic_weights(Ints place) {
  const Floats t = hn::ConvertTo(kFloats, hn::And(place, whole(255))) * all(1.0F / 256);
  const Floats rest = all(1) - t;
  // These are cubic_weight() at 1 + t, t, 1 - t and 2 - t.
  return {all(-0.75F) * t * rest * rest, (all(1.25F) * t - all(2.25F)) * t * t + all(1),
          (all(1.25F) * rest - all(2.25F)) * rest * rest + all(1), all(-0.75F) * t * t * rest};
}

void interpolate_cubic(const GreyPlane& source, const Affine& to_source, GreyPlane& result) {
  const Ints stride = whole(static_cast<int>(source.stride()));
  for (int y = 0; y < result.height(); ++y) {
    for (int x = 0; x < result.width(); x += kLanes) {
      const auto [across, down] = places(to_source, x, y, source.size(), 2);
      const std::array<Floats, 4> of_columns = cubic_weights(across);
      const std::array<Floats, 4> of_rows = cubic_weights(down);
      Ints offsets = (hn::ShiftRight<8>(down) - whole(1)) * stride + hn::ShiftRight<8>(across) - whole(1);
      Floats sum = all(0);
      for (int row = 0; row < 4; ++row, offsets += stride) {
        const Ints words = hn::GatherOffset(kInts, reinterpret_cast<const std::int32_t*>(source.row(0)), offsets);
        Floats along = all(0);
        for (int i = 0; i < 4; ++i) along += of_columns[i] * hn::ConvertTo(kFloats, byte_of(words, i));
        sum += of_rows[row] * along;
      }
      store_as(sum, &result(x, y));
    }
  }
}

}  // namespace
}  // namespace ridgeq::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ridgeq {

HWY_EXPORT(interpolate_linear);
HWY_EXPORT(interpolate_cubic);

std::vector<GreyPlane> warp_linear(GreyView source, int depth, const Affine& to_source, Size size) {
  const auto bytes = static_cast<int>((source.height - 1) * source.stride) + source.width * depth;
  std::array<std::uint8_t, 4> word{};
  if (bytes < std::ssize(word)) {
    std::copy_n(source.data, bytes, word.begin());
    source.data = word.data();
  }
  std::vector<GreyPlane> planes(std::min(depth, 3));
  for (GreyPlane& plane : planes) plane = GreyPlane(size);
  HWY_DYNAMIC_DISPATCH(interpolate_linear)(source, depth, std::max(bytes - 4, 0), to_source, planes);
  return planes;
}

GreyPlane warp_cubic(const GreyPlane& source, const Affine& to_source, Size size) {
  GreyPlane result(size);
  HWY_DYNAMIC_DISPATCH(interpolate_cubic)(source, to_source, result);
  return result;
}

}  // namespace ridgeq
#endif
