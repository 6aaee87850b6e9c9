#include <fmt/format.h>

#include <set>

#include "io/files.hpp"
#include "io/mark.hpp"
#include "io/parallel.hpp"
#include "io/paths.hpp"
#include "io/table.hpp"
#include "lab/synth/truth.hpp"

namespace ridgeq::synth {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxFingers = 1'000'000;
constexpr int kMaxCaptures = 1000;

void require_within(std::string_view what, int value, int low, int high) {
  if (value < low || value > high) throw Error(fmt::format("{} is {}; give {} to {}", what, value, low, high));
}

void check(const Options& options) {
  if (options.out.empty()) throw Error("no folder to write to; name one");
  require_within("the number of fingers", options.fingers, 1, kMaxFingers);
  require_within("the number of captures", options.captures, 1, kMaxCaptures);
  require_within("the lowest quality", options.quality.low, 0, 100);
  require_within("the highest quality", options.quality.high, options.quality.low, 100);
  require_within("the palest skin tone", options.skin_tone.low, 0, 100);
  require_within("the darkest skin tone", options.skin_tone.high, options.skin_tone.low, 100);
  if (options.sensor && options.kind != Kind::print) throw Error("only a print has a sensor; ask for the kind print");
  if (options.light && options.kind == Kind::print) throw Error("only a photo has a light; ask for the kind photo");

  std::vector<std::string_view> known;
  for (const Cause& cause : causes_of(options.kind)) known.push_back(cause.name);
  for (const auto& [name, strength] : options.causes) {
    if (std::ranges::find(known, name) == known.end()) {
      throw Error(
          fmt::format("{} is no fault of a {}; those are {}", name, name_of(options.kind), fmt::join(known, ", ")));
    }
    require_within(name, strength, 0, 100);
  }
}

std::string stem_of(int finger, int capture) { return fmt::format("{:04}_{}", finger, capture); }

/// A sample's file, and those of its truth.
std::vector<fs::path> files_of(const fs::path& out, const fs::path& name) {
  std::vector<fs::path> files{out / name};
  for (const std::string_view what : truth_pictures(Kind::print))
    files.push_back(out / "truth" / what / name.stem().concat(".png"));
  return files;
}

/// A table's mark is its header.
void refuse_to_replace_table(const fs::path& path, std::string TruthRows::*table) {
  const auto has_header_of = [&](Kind kind) {
    const std::string header = truth_headers(kind).*table;
    return io::start_of(path, header.size()) == header;
  };
  if (!has_header_of(Kind::photo) && !has_header_of(Kind::print)) io::refuse_to_replace(path, kCommand);
}

/// Removes an earlier run, whose samples would be left without their truth. Nobody else's files are touched.
void make_room(const Options& options) {
  const fs::path truth = options.out / "truth";
  if (!options.overwrite) {
    refuse_to_replace_table(truth / "samples.csv", &TruthRows::samples);
    refuse_to_replace_table(truth / "minutiae.csv", &TruthRows::minutiae);
    refuse_to_replace_table(truth / "singular_points.csv", &TruthRows::singular_points);
  }
  std::set<fs::path> names;
  if (fs::exists(truth / "samples.csv")) {
    io::TableReader table(truth / "samples.csv", {{"file"}, {"finger_id"}, {"pattern"}, {"quality"}});
    const std::size_t file = table.column({"file"});
    while (table.next()) names.insert(fs::path(table.text(file)).filename());
  }
  for (int finger = 1; finger <= options.fingers && fs::exists(options.out); ++finger) {
    for (int capture = 1; capture <= options.captures; ++capture) {
      const fs::path name = stem_of(finger, capture) + (options.kind == Kind::print ? ".png" : ".jpg");
      // A sample that has lost its table is no longer part of a run.
      if (names.insert(name).second && !options.overwrite && fs::exists(options.out / name)) {
        throw Error(fmt::format("{} would be overwritten; choose another folder, or give --overwrite",
                                (options.out / name).string()));
      }
    }
  }
  for (const fs::path& name : options.overwrite ? std::set<fs::path>() : names) {
    for (const fs::path& file : files_of(options.out, name)) io::refuse_to_replace(file, kCommand);
  }
  for (const fs::path& name : names) {
    for (const fs::path& file : files_of(options.out, name)) fs::remove(file);
  }
  for (const std::string_view what : truth_pictures(options.kind)) io::make_folder(truth / what);
}

std::vector<TruthRows> write_finger(const Options& options, int number) {
  const Finger finger = make_finger(options, number);
  std::vector<TruthRows> rows;
  for (int capture = 1; capture <= options.captures; ++capture) {
    const std::string stem = stem_of(number, capture);
    rows.push_back(options.kind == Kind::photo
                       ? write_sample(options.out, stem, finger, photograph(options, finger, capture))
                       : write_sample(options.out, stem, finger, scan(options, finger, capture)));
  }
  return rows;
}

}  // namespace

std::vector<Cause> causes_of(Kind kind) {
  std::vector<Cause> causes;
  const auto add = [&](const auto& fields) {
    for (const auto& field : fields) causes.push_back({field.name, field.meaning});
  };
  kind == Kind::print ? add(kPrintCauses) : add(kPhotoCauses);
  return causes;
}

Summary generate(const Options& options) {
  check(options);
  make_room(options);
  Summary summary{.samples = 0, .table = options.out / "truth" / "samples.csv"};
  OutputFile samples(summary.table);
  OutputFile minutiae(options.out / "truth" / "minutiae.csv");
  OutputFile singular_points(options.out / "truth" / "singular_points.csv");
  const auto append = [&](const TruthRows& rows) {
    samples.write(rows.samples);
    minutiae.write(rows.minutiae);
    singular_points.write(rows.singular_points);
  };
  append(truth_headers(options.kind));

  const std::size_t total = static_cast<std::size_t>(options.fingers) * options.captures;
  int started = 0;
  io::run_in_order(options.threads, [&]() -> io::Task {
    if (started == options.fingers) return {};
    return [&, number = ++started]() -> io::Finish {
      return [&, rows = write_finger(options, number)] {
        std::ranges::for_each(rows, append);
        summary.samples += rows.size();
        if (options.progress) options.progress("generating", summary.samples, total);
      };
    };
  });
  for (OutputFile* table : {&minutiae, &singular_points, &samples}) table->commit();
  return summary;
}

}  // namespace ridgeq::synth
