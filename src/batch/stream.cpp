#include <fmt/core.h>

#include "assess/guards.hpp"
#include "batch/print_files.hpp"
#include "batch/y4m.hpp"
#include "io/listing.hpp"
#include "io/parallel.hpp"
#include "ridgeq/best.hpp"

namespace ridgeq {
namespace batch {
namespace {

constexpr std::string_view kCommand = "best";

struct Frame {
  std::string name;
  std::function<std::vector<Assessment>()> assess;  // May run on any thread.
};

// The frames of images and videos, one after another.
class Frames {
 public:
  Frames(std::span<const std::string> paths, const StreamOptions& options, const Model& model)
      : paths_(paths), stream_(options), options_(options.batch.assess), model_(model) {
    options_.keep_print |= !options.prints_folder.empty();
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
              return for_each_capture(
                  path, options_, [this](const Capture& capture, int) { return assess(capture, model_, options_); });
            }};
  }

  Frame video_frame(const std::shared_ptr<const Image>& image) {
    return {fmt::format("{}#{}", path_, ++number_), [this, image, video_range = video_->has_video_range()] {
              ImageView view = image->view();
              view.orientation = stream_.orientation;
              view.video_range = video_range;
              return assess(view, model_, options_);
            }};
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
  std::vector<std::string> paths;
  std::optional<io::Outputs> outputs;
  if (options.prints_folder.empty()) {
    paths = all_files(options.batch.inputs);
  } else {
    io::OutputFolder folder(options.prints_folder, options.batch.inputs, batch::print_naming(batch::kCommand),
                            options.batch.overwrite);
    for (const io::OutputFolder::ListedInput& input : folder.inputs()) paths.push_back(input.path);
    outputs = folder.claim({"best", {}});
  }
  batch::Manifest manifest(options.batch);

  batch::Frames frames(paths, options, model);
  BestFrames keeper(model);
  std::size_t done = 0;
  bool any_read = false;
  io::run_in_order(options.batch.threads, [&]() -> io::Task {
    std::optional<batch::Frame> frame = frames.next();
    if (!frame) return {};
    return [&, frame = std::move(*frame)] {
      return [&, name = frame.name, fingers = frame.assess()] {
        if (!std::ranges::all_of(fingers, &Assessment::was_read)) unread(name, fingers);
        any_read |= std::ranges::any_of(fingers, &Assessment::was_read);
        keeper.add(fingers, name);
        if (options.batch.progress) options.batch.progress("frames", ++done, 0);
      };
    };
  });
  if (options.batch.progress) options.batch.progress("frames", done, done);

  if (outputs && any_read) {
    for (const BestFrame& best : keeper.best())
      manifest.add(batch::write_results(best.name, {batch::print_result(best.assessment, batch::kCommand)}, *outputs));
    outputs->remove_stale();
  }
  manifest.commit();
  if (keeper.best().empty() && !paths.empty()) return {{0, paths.back(), pipeline::photo_without_finger()}};
  return keeper.best();
}

}  // namespace ridgeq
