#include <fmt/core.h>

#include "assess/guards.hpp"
#include "batch/file_input.hpp"
#include "batch/y4m.hpp"
#include "io/output_folder.hpp"
#include "io/parallel.hpp"
#include "ridgeq/best.hpp"

namespace ridgeq {
namespace batch {
namespace {

struct Frame {
  std::string name;
  std::function<std::vector<Assessment>()> assess;  // May run on any thread.
};

// The frames of images and videos, one after another.
class Frames {
 public:
  Frames(std::span<const std::string> paths, const StreamOptions& options, const Model& model)
      : paths_(paths), stream_(options), options_(options.batch.assess), model_(model) {
    options_.keep_print = true;
  }

  std::optional<Frame> next() {
    try {
      for (;; video_.reset()) {
        if (!video_) {
          if (paths_.empty()) return std::nullopt;
          path_ = paths_.front();
          paths_ = paths_.subspan(1);
          if (!Y4mReader::is_video(path_)) return image_frame();
          video_.emplace(path_);
          number_ = 0;
        }
        if (std::optional<Image> image = video_->next()) return video_frame(std::make_shared<Image>(std::move(*image)));
      }
    } catch (const Error& error) {
      video_.reset();
      const Status status = dynamic_cast<const TooLarge*>(&error) != nullptr ? Status::too_large : Status::unreadable;
      return Frame{path_, [reason = pipeline::failure(status, error.what())] { return std::vector{reason}; }};
    }
  }

 private:
  Frame image_frame() const {
    return {path_, [this, path = path_] {
              return for_each_capture(path, options_, [this](const Capture& capture, int) {
                return stream_.mirrored ? assess_view(capture.view()) : assess(capture, model_, options_);
              });
            }};
  }

  Frame video_frame(const std::shared_ptr<const Image>& image) {
    return {fmt::format("{}#{}", path_, ++number_), [this, image] {
              ImageView view = image->view();
              view.orientation = stream_.orientation;
              return assess_view(view);
            }};
  }

  std::vector<Assessment> assess_view(ImageView view) const {
    view.mirrored = stream_.mirrored;
    return assess(view, model_, options_);
  }

  std::span<const std::string> paths_;
  const StreamOptions& stream_;
  AssessOptions options_;
  const Model& model_;
  std::string path_;
  std::optional<Y4mReader> video_;
  std::size_t number_ = 0;
};

}  // namespace
}  // namespace batch

std::vector<BestFrame> best_of_stream(const StreamOptions& options, const Model& model, const BatchSink& unread) {
  check(options.batch.assess);
  const std::vector<std::string> paths = all_files(options.batch.inputs);
  const bool writes = !options.prints_folder.empty();
  const std::string stem = writes ? io::OutputFolder(options.prints_folder, paths, {}).claim("best") : "";

  batch::Frames frames(paths, options, model);
  BestFrames keeper(model);
  std::size_t done = 0;
  io::run_in_order(options.batch.threads, [&]() -> io::Task {
    std::optional<batch::Frame> frame = frames.next();
    if (!frame) return {};
    return [&, frame = std::move(*frame)] {
      return [&, name = frame.name, fingers = frame.assess()] {
        if (!std::ranges::all_of(fingers, &Assessment::was_read)) unread(name, fingers);
        keeper.add(fingers, name);
        if (options.batch.progress) options.batch.progress("frames", ++done, 0);
      };
    };
  });
  if (options.batch.progress) options.batch.progress("frames", done, done);

  if (keeper.best().empty() && !paths.empty()) return {{0, paths.back(), pipeline::photo_without_finger()}};
  if (!writes) return keeper.best();
  for (const BestFrame& best : keeper.best()) {
    const Assessment& finger = best.assessment;
    write_file(fmt::format("{}-{}.png", stem, *finger.finger), encode_png(finger.print->view(), kPrintPpi));
  }
  return keeper.best();
}

}  // namespace ridgeq
