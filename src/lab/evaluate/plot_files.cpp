#include "io/files.hpp"
#include "io/mark.hpp"
#include "io/paths.hpp"
#include "ridgeq/lab/evaluate.hpp"

namespace ridgeq::evaluate {

void write_plots(const std::vector<SvgFile>& plots, const std::filesystem::path& folder, bool overwrite) {
  const io::Mark mark{"evaluate"};
  for (const SvgFile& plot : plots) {
    if (!overwrite) io::refuse_to_replace(folder / plot.name, mark.command);
  }
  io::make_folder(folder);
  for (const auto& [name, svg] : plots)
    write_file(folder / name, io::marked({reinterpret_cast<const std::uint8_t*>(svg.data()), svg.size()}, mark));
}

}  // namespace ridgeq::evaluate
