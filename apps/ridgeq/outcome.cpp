#include "outcome.hpp"

#include <fmt/core.h>

#include "command.hpp"
#include "progress_bar.hpp"
#include "ridgeq/results.hpp"

namespace ridgeq::cli {

void Outcome::note(const Assessment& assessment) {
  any_ = true;
  unread_ |= !assessment.was_read();
  below_ |= min_score && (assessment.score.value_or(-1) < *min_score || assessment.verdict == Verdict::retake);
}

BatchSink Outcome::complain() {
  return [this](const std::string& path, const std::vector<Assessment>& assessments) {
    any_ = true;
    for (const Assessment& assessment : assessments) {
      note(assessment);
      const bool is_unwanted = !assessment.feedback.empty() && assessment.feedback.front() >= Feedback::wrong_hand;
      if (assessment.status == Status::ok && !is_unwanted) continue;
      erase_progress_bar();
      fmt::print(stderr, "{}\n", describe_failure(path, assessment));
    }
  };
}

int Outcome::exit_status() const {
  if (!any_) fmt::print(stderr, "ridgeq: there are no files to read; -r also looks in sub-folders\n");
  if (unread_ || !any_) return kInputNotRead;
  return below_ ? kBelowMinScore : kDone;
}

void print_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) fmt::print(stderr, "ridgeq: note: {}\n", note);
}

}  // namespace ridgeq::cli
