#include <fmt/format.h>

#include <algorithm>

#include "batch/file_input.hpp"
#include "core/ridge/ridge_map.hpp"

#include "io/files.hpp"
#include "io/parallel.hpp"
#include "io/text.hpp"
#include "lab/matching/schedule.hpp"
#include "ridgeq/results.hpp"

namespace ridgeq::match {
namespace {

constexpr std::size_t kRowsATask = 256;

/// The fingers of one file.
struct Enrolment {
  std::string field;  ///< Its name, as CSV.
  std::vector<Template> fingers;
  bool was_read = false;
};

Template template_of(const Assessment& finger, const Options& options) {
  const bool may_have_residue = options.segment && finger.input == Input::print;
  return Template(ridge::analyse(grey_view(finger.print->view()),
                                 {may_have_residue ? std::optional(options.method) : std::nullopt}));
}

std::vector<Enrolment> enrol(const Schedule& schedule, const Options& options, Summary& summary) {
  std::vector<Enrolment> enrolments(schedule.files().size());
  std::vector<std::vector<Assessment>> failures(enrolments.size());

  const auto enrol_file = [&](std::size_t i) {
    enrolments[i].field = io::csv_field(schedule.files()[i].name);
    const auto enrol_capture = [&](const Capture& capture, int) {
      std::vector<Assessment> fingers = prepare_prints(capture, options.capture);
      for (Assessment& finger : fingers) {
        if (finger.print) enrolments[i].fingers.push_back(template_of(finger, options));
        finger.print.reset();
      }
      return fingers;
    };
    for (Assessment& finger : batch::for_each_capture(schedule.files()[i].path, options.capture, enrol_capture)) {
      enrolments[i].was_read |= finger.was_read();
      if (finger.status != Status::ok) failures[i].push_back(std::move(finger));
    }
  };
  io::parallel_for(options.threads, enrolments.size(), enrol_file, options.progress, "files");
  for (std::size_t i = 0; i < enrolments.size(); ++i) {
    for (const Assessment& failure : failures[i]) {
      (failure.was_read() ? summary.notes : summary.errors)
          .push_back(describe_failure(schedule.files()[i].path, failure));
    }
  }
  return enrolments;
}

double best_score(const Enrolment& probe, const Enrolment& reference) {
  double best = 0;
  for (const Template& one : probe.fingers) {
    for (const Template& other : reference.fingers) best = std::max(best, compare(one, other));
  }
  return best;
}

std::string rows_of(const std::vector<Schedule::ScheduledPair>& entries, const std::vector<Enrolment>& enrolments) {
  std::string rows;
  for (const Schedule::ScheduledPair& entry : entries) {
    const Enrolment& probe = enrolments[entry.probe];
    const Enrolment& reference = enrolments[entry.reference];
    const std::string_view mated = !entry.mated ? "" : *entry.mated ? "1" : "0";
    const std::string score =
        probe.was_read && reference.was_read ? fmt::format("{:.4f}", best_score(probe, reference)) : "";
    fmt::format_to(std::back_inserter(rows), "{},{},{},{}\n", probe.field, reference.field, mated, score);
  }
  return rows;
}

}  // namespace

Summary compare_files(const Options& options) {
  check(options.capture);
  Summary summary;
  Schedule schedule(options, summary.notes);
  OutputFile output(options.out);
  summary.files = schedule.files().size();
  const std::vector<Enrolment> enrolments = enrol(schedule, options, summary);

  output.write("probe,reference,mated,score\n");
  std::size_t untold = 0;
  io::run_in_order(options.threads, [&]() -> io::Task {
    std::vector<Schedule::ScheduledPair> entries = schedule.take(kRowsATask);
    if (entries.empty()) return {};
    untold += std::ranges::count_if(entries, [](const Schedule::ScheduledPair& entry) { return !entry.mated; });
    return [&, entries = std::move(entries)]() -> io::Finish {
      return [&, count = entries.size(), rows = rows_of(entries, enrolments)] {
        output.write(rows);
        summary.comparisons += count;
        if (options.progress) options.progress("comparisons", summary.comparisons, schedule.size());
      };
    };
  });
  output.commit();
  if (untold > 0) {
    summary.notes.push_back(fmt::format(
        "\"mated\" is empty in {} of the rows; name the files FINGER_CAPTURE.ext, as in ann-left-index_2.png", untold));
  }
  return summary;
}

}  // namespace ridgeq::match
