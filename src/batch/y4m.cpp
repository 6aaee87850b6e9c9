#include "batch/y4m.hpp"

#include <fmt/core.h>

#include <charconv>
#include <filesystem>
#include <opencv2/imgproc.hpp>
#include <sstream>

#include "io/paths.hpp"
#include "opencv/convert.hpp"
#include "ridgeq/error.hpp"

namespace ridgeq::batch {
namespace {

constexpr std::string_view kSignature = "YUV4MPEG2 ";
constexpr std::size_t kLongestLine = 1024;
constexpr int kLongestSide = 8192;

int side_of(std::string_view field) {
  int side = 0;
  std::from_chars(field.data() + 1, field.data() + field.size(), side);
  return side;
}

cv::Size chroma_size(std::string_view colour, cv::Size luma) {
  if (colour == "Cmono") return {};
  if (colour == "C444") return luma;
  if (colour == "C422") return {(luma.width + 1) / 2, luma.height};
  if (colour == "C420" || colour == "C420jpeg" || colour == "C420mpeg2" || colour == "C420paldv") {
    return (luma + cv::Size(1, 1)) / 2;
  }
  throw Error(fmt::format("Y4M colour {} is not read; convert the video to yuv420p", colour));
}

}  // namespace

bool Y4mReader::is_video(const std::string& path) {
  std::error_code absent;
  if (path == "-" || std::filesystem::is_fifo(path, absent)) return true;
  return io::start_of(path, kSignature.size()) == kSignature;
}

Y4mReader::Y4mReader(const std::string& path)
    : stream_(path == "-" ? stdin : std::fopen(path.c_str(), "rbe"), [](std::FILE* stream) {
        if (stream != nullptr && stream != stdin) std::fclose(stream);
      }) {
  const std::string header = stream_ ? read_line().value_or("") : "";
  if (!header.starts_with(kSignature)) throw Error("not Y4M video; ffmpeg writes it with -f yuv4mpegpipe");
  std::string colour = "C420";
  std::string range;
  std::istringstream fields(header);
  for (std::string field; fields >> field;) {
    if (field[0] == 'W') size_.width = side_of(field);
    if (field[0] == 'H') size_.height = side_of(field);
    if (field[0] == 'C') colour = field;
    if (field.starts_with("XCOLORRANGE=")) range = field.substr(field.find('=') + 1);
  }
  // Where nothing is stated, ffmpeg means video range for colour, and full range for grey.
  video_range_ = range.empty() ? colour != "Cmono" : range != "FULL";
  if (size_.empty()) throw Error("the Y4M header has no width or height; export the video again");
  if (std::max(size_.width, size_.height) > kLongestSide) {
    throw TooLarge(fmt::format("a side of the video is longer than {} pixels; scale it down", kLongestSide));
  }
  chroma_ = chroma_size(colour, size_);
}

std::optional<std::string> Y4mReader::read_line() {
  std::string line(kLongestLine, '\0');
  if (std::fgets(line.data(), kLongestLine, stream_.get()) == nullptr) return std::nullopt;
  const std::size_t end = line.find('\n');
  return end == std::string::npos ? "" : line.substr(0, end);
}

void Y4mReader::read_plane(const cv::Mat& plane, cv::Size stored) {
  cv::Mat samples = stored == plane.size() ? plane : cv::Mat(stored, CV_8U);
  if (std::fread(samples.data, samples.total(), 1, stream_.get()) != 1)
    throw Error("the video ends inside a frame; copy or export it again");
  if (stored != plane.size()) cv::resize(samples, plane, plane.size(), 0, 0, cv::INTER_AREA);
}

std::optional<Image> Y4mReader::next() {
  const std::optional<std::string> line = read_line();
  if (!line) return std::nullopt;
  if (!line->starts_with("FRAME"))
    throw Error("the video is damaged: a frame does not start where it should; export it again");

  keep_opencv_on_this_thread();
  Image frame(size_.width, size_.height, chroma_.empty() ? PixelFormat::grey : PixelFormat::i420);
  const ImageView view = frame.view();
  read_plane(as_mat(view), size_);
  for (int plane = 1; plane < 3 && !chroma_.empty(); ++plane) {
    read_plane(chroma_mat(view, plane), chroma_);
  }
  return frame;
}

}  // namespace ridgeq::batch
