#pragma once

// Jobs that write images into a folder.
#include "batch/batch.hpp"
#include "io/files.hpp"
#include "io/output_folder.hpp"

namespace ridgeq::batch {

/// The files that show one result, such as a finger's print and its mask.
struct Product {
  std::string subject;  ///< As in their marks.
  std::optional<int> finger;
  std::optional<int> position;
  std::vector<io::Outputs::File> files{};
};

/// Tells a result from others, by its number within its file and the pixels of its main image.
std::string subject_of(int number, const Image& image);

/// The table of what was written, if one was asked for. It appears when it is committed.
class Manifest {
 public:
  explicit Manifest(const BatchOptions& options);

  void add(std::string_view rows);
  void commit();

 private:
  std::optional<OutputFile> file_;
};

/// Writes the results' files, and returns their rows of the manifest.
std::string write_results(const std::string& input, std::vector<Product> results, io::Outputs& outputs);

/// Gives a capture's assessments, and adds the results to write. `image` counts the file's captures from 1.
using WritingJob = std::function<std::vector<Assessment>(const Capture& capture, int earlier_fingers, int image,
                                                         std::vector<Product>& results)>;

void run_folder_job(const BatchOptions& options, const std::filesystem::path& folder, const io::Naming& naming,
                    const WritingJob& job, const BatchSink& sink);

}  // namespace ridgeq::batch
