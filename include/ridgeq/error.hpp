#pragma once

#include <stdexcept>

namespace ridgeq {

/// Misuse, or a model, table or output file that cannot be used. An unusable capture is a result, never an Error.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Input past a stated limit.
class TooLarge : public Error {
 public:
  using Error::Error;
};

}  // namespace ridgeq
