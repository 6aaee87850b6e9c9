// Options, frames and bytes, from C's values to checked C++ ones.

#include "capi/handles.hpp"

struct ridgeq_options {
  ridgeq::AssessOptions assess;
  int input = RIDGEQ_INPUT_UNKNOWN;
  int hand = RIDGEQ_HAND_UNKNOWN;
};

namespace ridgeq::capi {
namespace {

static_assert(RIDGEQ_I420 == static_cast<int>(PixelFormat::i420) && RIDGEQ_RGBA == static_cast<int>(PixelFormat::rgba));

void check_range(int value, int last, const char* message) {
  if (value < 0 || value > last) throw Error(message);
}

ImageView::Buffer chroma_plane(const ridgeq_frame& frame, int index) {
  const std::ptrdiff_t row_bytes = (std::ptrdiff_t{frame.width} + 1) / 2 * (frame.format == RIDGEQ_I420 ? 1 : 2);
  const std::ptrdiff_t stride = frame.strides[index] == 0 ? row_bytes : frame.strides[index];
  return {frame.planes[index], stride};
}

}  // namespace

AssessOptions options_of(const ridgeq_options* options) {
  if (options == nullptr) return {};
  check_range(options->input, RIDGEQ_INPUT_PRINT, "the input must be one of RIDGEQ_INPUT_...");
  check_range(options->hand, RIDGEQ_HAND_AUTO, "the hand must be one of RIDGEQ_HAND_...");
  AssessOptions assess = options->assess;
  if (options->input != 0) assess.input = options->input == RIDGEQ_INPUT_PHOTO ? Input::photo : Input::print;
  if (options->hand != 0) assess.hand = static_cast<Hand>(options->hand - RIDGEQ_HAND_LEFT);
  check(assess);
  return assess;
}

ImageView view_of(const ridgeq_frame* given) {
  ridgeq_frame frame = required(given, "the frame");
  const bool video_range = (frame.format & RIDGEQ_VIDEO_RANGE) != 0;
  frame.format &= ~RIDGEQ_VIDEO_RANGE;
  check_range(frame.format, RIDGEQ_I420, "a frame's format must be one of RIDGEQ_GREY to RIDGEQ_I420");
  check_range(frame.orientation, 8, "a frame's orientation must be one of EXIF's, 1 to 8, or 0");
  ImageView view(frame.planes[0], frame.width, frame.height, static_cast<PixelFormat>(frame.format), frame.strides[0]);
  if (frame.format >= RIDGEQ_NV21 && (frame.planes[1] != nullptr || frame.planes[2] != nullptr)) {
    view.planes[1] = chroma_plane(frame, 1);
    if (frame.format == RIDGEQ_I420) view.planes[2] = chroma_plane(frame, 2);
  }
  if (frame.orientation != 0) view.orientation = static_cast<Orientation>(frame.orientation);
  view.mirrored = frame.mirrored != 0;
  view.video_range = video_range;
  return view;
}

Bytes bytes_of(const std::uint8_t* file, std::size_t size) {
  return size == 0 ? Bytes() : Bytes(&required(file, "the file's bytes"), size);
}

}  // namespace ridgeq::capi

ridgeq_error* ridgeq_options_new(ridgeq_options** options) {
  return ridgeq::capi::make(options, [] { return ridgeq_options(); });
}

void ridgeq_options_set_input(ridgeq_options* options, int input) { options->input = input; }
void ridgeq_options_set_hand(ridgeq_options* options, int hand) { options->hand = hand; }

void ridgeq_options_set_ppi(ridgeq_options* options, double ppi) {
  options->assess.ppi = ppi == 0 ? std::nullopt : std::optional(ppi);
}

void ridgeq_options_set_position(ridgeq_options* options, int position) {
  options->assess.position = position == 0 ? std::nullopt : std::optional(position);
}

void ridgeq_options_set_raw_size(ridgeq_options* options, int width, int height) {
  options->assess.raw_width = width;
  options->assess.raw_height = height;
}

void ridgeq_options_keep_measures(ridgeq_options* options, int keep) { options->assess.measures = keep != 0; }
void ridgeq_options_keep_print(ridgeq_options* options, int keep) { options->assess.keep_print = keep != 0; }
void ridgeq_options_keep_ridge_map(ridgeq_options* options, int keep) { options->assess.keep_ridge_map = keep != 0; }
void ridgeq_options_set_mirrored(ridgeq_options* options, int mirrored) { options->assess.mirrored = mirrored != 0; }

void ridgeq_options_set_min_score(ridgeq_options* options, int score) {
  options->assess.min_score = score == -1 ? std::nullopt : std::optional(score);
}

void ridgeq_options_free(ridgeq_options* options) { delete options; }
