#pragma once

#include <stdexcept>

#include "ridgeq/export.h"

namespace ridgeq {

/// Misuse, or a model, table or output file that cannot be used. An unusable capture is a result, never an Error.
class RIDGEQ_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Input past a stated limit.
class RIDGEQ_API TooLarge : public Error {
 public:
  using Error::Error;
};

}  // namespace ridgeq
