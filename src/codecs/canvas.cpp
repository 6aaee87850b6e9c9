#include "codecs/canvas.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace ridgeq::codecs {
namespace {

bool is_grey(const std::uint8_t* pixel) { return pixel[0] == pixel[1] && pixel[1] == pixel[2]; }

SampleLayout layout_of(std::span<const Rgba> palette) {
  const bool grey = std::ranges::all_of(palette, [](const Rgba& entry) { return is_grey(entry.data()); });
  const bool opaque = std::ranges::all_of(palette, [](const Rgba& entry) { return entry[3] == 255; });
  return {.channels = (grey ? 1 : 3) + (opaque ? 0 : 1)};
}

/// Deep samples lose their low bits, which undoes both usual ways of deepening an image: shifting and scaling.
std::uint8_t to_eight_bits(int sample, int maximum) {
  const int bits = std::bit_width(static_cast<unsigned>(maximum));
  if (bits > 8 && maximum == (1 << bits) - 1) return sample >> (bits - 8);
  return (sample * 255 + maximum / 2) / maximum;
}

std::uint8_t nfiq2_grey(const std::uint8_t* rgb) {
  const auto level = [&](int channel) { return static_cast<float>(rgb[channel]); };
  return static_cast<std::uint8_t>((0.299F * level(0) + 0.587F * level(1)) + 0.114F * level(2));
}

std::uint8_t over_white(int sample, int alpha, bool premultiplied) {
  return std::min(255, (premultiplied ? sample : (sample * alpha + 127) / 255) + 255 - alpha);
}

Image grey_if_colourless(Image image) {
  if (image.format() != PixelFormat::rgb) return image;
  const std::uint8_t* rgb = image.row(0);
  const std::size_t pixels = image.size() / 3;
  for (std::size_t i = 0; i < pixels; ++i) {
    if (!is_grey(rgb + 3 * i)) return image;
  }
  Image grey(image.width(), image.height(), PixelFormat::grey);
  std::uint8_t* out = grey.row(0);
  for (std::size_t i = 0; i < pixels; ++i) out[i] = rgb[3 * i];
  return grey;
}

}  // namespace

Canvas::Canvas(Decoding& decoding, std::int64_t width, std::int64_t height, SampleLayout layout)
    : layout_(layout),
      as_nfiq2_(decoding.colour() == DecodeOptions::Colour::nfiq2),
      image_(decoding.allocate(width, height, layout.channels < 3 || as_nfiq2_ ? PixelFormat::grey : PixelFormat::rgb)),
      row_(width * (layout.channels + layout.other_channels)) {
  if (layout.maximum == 0xFFFF && layout.channels % 2 == 1 && !as_nfiq2_) dropped_bits_ = 0;
  if (layout.maximum == 255 || dropped_bits_) return;
  levels_.resize(layout.maximum + 1);
  for (int sample = 0; sample <= layout.maximum; ++sample) {
    levels_[sample] = as_nfiq2_ ? sample * 255 / layout.maximum : to_eight_bits(sample, layout.maximum);
  }
}

Canvas::Canvas(Decoding& decoding, std::int64_t width, std::int64_t height, std::span<const Rgba> palette)
    : Canvas(decoding, width, height, layout_of(palette)) {
  require(!palette.empty(), "an empty palette");
  channels_per_sample_ = layout_.channels;
  for (const Rgba& entry : palette) {
    levels_.insert(levels_.end(), entry.begin(), entry.begin() + (layout_.channels < 3 ? 1 : 3));
    if (layout_.channels % 2 == 0) levels_.push_back(entry[3]);
  }
}

void Canvas::set_row(int y, const std::uint8_t* samples) {
  if (levels_.empty()) return store(y, samples);
  unpacked_.assign(samples, samples + row_.size() / channels_per_sample_);
  set_row(y, unpacked_.data());
}

void Canvas::set_row(int y, const std::uint16_t* samples) {
  const std::span stored(samples, row_.size() / channels_per_sample_);
  if (dropped_bits_) return store_deep(y, stored);
  const std::size_t values = levels_.empty() ? 256 : levels_.size() / channels_per_sample_;
  require(std::ranges::max(stored) < values, "a pixel outside its palette or range");
  const std::uint8_t* levels = levels_.data();
  if (levels_.empty()) {
    std::ranges::copy(stored, row_.begin());
  } else if (channels_per_sample_ == 1) {
    std::ranges::transform(stored, row_.begin(), [levels](int sample) { return levels[sample]; });
  } else {
    auto out = row_.begin();
    for (const int sample : stored)
      out = std::copy_n(levels + sample * channels_per_sample_, channels_per_sample_, out);
  }
  store(y, row_.data());
}

void Canvas::set_packed_row(int y, const std::uint8_t* bytes, int bits) {
  if (bits == 8) return set_row(y, bytes);
  unpacked_.resize(row_.size() / channels_per_sample_);
  unsigned window = 0;
  int held = 0;
  for (std::uint16_t& sample : unpacked_) {
    for (; held < bits; held += 8) window = window << 8 | *bytes++;
    held -= bits;
    sample = (window >> held) & ((1U << bits) - 1);
  }
  set_row(y, unpacked_.data());
}

void Canvas::set_packed_rows(Bytes rows, int bits) {
  const std::size_t row_size = packed_size(row_.size() / channels_per_sample_, bits);
  if (rows.size() / row_size < static_cast<std::size_t>(image_.height())) cut_off();
  for (int y = 0; y < image_.height(); ++y) set_packed_row(y, &rows[y * row_size], bits);
}

// Deep rows come from the top down, so those above `y` are the ones that are stored.
void Canvas::store_deep(int y, std::span<const std::uint16_t> samples) {
  unsigned any_bits = 0;
  for (std::size_t pixel = 0; pixel < samples.size(); pixel += layout_.channels + layout_.other_channels) {
    for (const unsigned sample : samples.subspan(pixel, layout_.channels)) {
      any_bits |= sample;
      deepened_ &= (sample & 255) == 0 || (sample & 255) == sample >> 8;
    }
  }
  const int needed = (static_cast<int>(std::bit_width(any_bits >> 8)) + 1) / 2 * 2;
  if (needed > *dropped_bits_) drop_low_bits(needed, y);
  std::ranges::transform(samples, row_.begin(), [bits = *dropped_bits_](int sample) { return sample >> bits; });
  store(y, row_.data());
}

void Canvas::drop_low_bits(int bits, int rows) {
  const int more = bits - std::exchange(*dropped_bits_, bits);
  const int inversion = layout_.zero_is_white ? 255 : 0;
  for (std::uint8_t& level : std::span(image_.row(0), image_.stride() * rows))
    level = ((level ^ inversion) >> more) ^ inversion;
}

void Canvas::store(int y, const std::uint8_t* samples) {
  const int channels = layout_.channels + layout_.other_channels;
  if (layout_.zero_is_white) {
    if (samples != row_.data()) std::copy_n(samples, row_.size(), row_.data());
    for (std::size_t i = 0; i < row_.size(); i += channels) row_[i] ^= 255;
    samples = row_.data();
  }
  std::uint8_t* out = image_.row(y);
  const int colours = bytes_per_pixel(image_.format());
  const std::uint8_t* end = samples + row_.size();
  if (channels == colours) {
    std::copy(samples, end, out);
  } else if (as_nfiq2_) {
    for (; samples != end; samples += channels) *out++ = layout_.channels < 3 ? samples[0] : nfiq2_grey(samples);
  } else if (layout_.channels == colours) {
    for (; samples != end; samples += channels) out = std::copy_n(samples, colours, out);
  } else {
    for (; samples != end; samples += channels) {
      for (int c = 0; c < colours; ++c) *out++ = over_white(samples[c], samples[colours], layout_.premultiplied);
    }
  }
}

void Canvas::finish(Capture& capture) {
  // A dark image that was deepened from 8 bits has no high bits either, but its low bits give it away.
  if (dropped_bits_ && deepened_ && *dropped_bits_ < 8) drop_low_bits(8, image_.height());
  capture.image = grey_if_colourless(std::move(image_));
  capture.origin.bits = std::bit_width(static_cast<unsigned>(layout_.maximum));
  capture.origin.channels = layout_.channels + layout_.other_channels;
}

}  // namespace ridgeq::codecs
