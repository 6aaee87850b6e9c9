#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <span>

#include "ridgeq/assess.hpp"
#include "ridgeq/error.hpp"
#include "ridgeq/progress.hpp"

namespace ridgeq::python {

namespace nb = nanobind;

/// One dimension is a file's bytes; two or three are pixels, whose rows _sources.py has made contiguous.
using Array = nb::ndarray<const std::uint8_t, nb::device::cpu>;

/// Python's keyword arguments, on their way into an Options struct. None leaves a member's default.
class Keywords {
 public:
  explicit Keywords(const nb::dict& given) { left_.update(given); }

  template <typename T>
  Keywords& take(const char* name, T& target) {
    const nb::object value = pop(name);
    if (!value.is_none() && !nb::try_cast(value, target)) refuse(name, value);
    return *this;
  }

  /// A str or an os.PathLike, in the file system's encoding.
  Keywords& take_path(const char* name, std::string& target);

  /// One of the enumeration's names_of().
  template <typename Enum>
  Keywords& choose(const char* name, Enum& target) {
    if (const auto index = choice(name, names_of(Enum{}))) target = static_cast<Enum>(*index);
    return *this;
  }
  template <typename Enum>
  Keywords& choose(const char* name, std::optional<Enum>& target) {
    if (const auto index = choice(name, names_of(Enum{}))) target = static_cast<Enum>(*index);
    return *this;
  }

  /// Calls the user's `progress`, if there is one, and lets Ctrl-C stop the job.
  Progress take_progress();

  AssessOptions take_assess_options();

  /// Of pixels; empty for a file's bytes.
  std::optional<ImageView> take_view(const Array& array);

  /// Raises TypeError for a keyword that was not taken.
  void finish() const;

 private:
  nb::object pop(const char* name) { return left_.attr("pop")(name, nb::none()); }
  std::optional<std::size_t> choice(const char* name, std::span<const char* const> words);
  [[noreturn]] static void refuse(const char* name, nb::handle value);

  nb::dict left_;
};

inline Bytes bytes_of(const Array& array) { return {array.data(), array.size()}; }

/// A grey image of two dimensions.
ImageView grey_view(const Array& array);

std::vector<std::string> strings_of(const std::vector<std::filesystem::path>& paths);

/// Text for people, which may quote bytes that are not UTF-8.
nb::object text(std::string_view bytes);
nb::list texts(const std::vector<std::string>& all);

/// Runs `work` while other Python threads go on.
template <typename Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release release;
  return work();
}

void bind_scoring(nb::module_& module);
void bind_lab(nb::module_& module);

}  // namespace ridgeq::python
