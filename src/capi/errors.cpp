#include <new>

#include "capi/handles.hpp"

struct ridgeq_error {
  int code = 0;
  std::string message;
};

namespace {

// The one error that takes no memory to report. Nothing changes it.
ridgeq_error* out_of_memory() {
  static ridgeq_error error{RIDGEQ_ERROR_MEMORY, "out of memory"};
  return &error;
}

}  // namespace

ridgeq_error* ridgeq::capi::current_error() noexcept try {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return out_of_memory();
  } catch (const Error& error) {
    return new ridgeq_error{RIDGEQ_ERROR_INVALID, error.what()};
  } catch (const std::exception& error) {
    return new ridgeq_error{RIDGEQ_ERROR_INTERNAL, error.what()};
  }
} catch (const std::bad_alloc&) {
  return out_of_memory();
}

int ridgeq_error_code(const ridgeq_error* error) { return error->code; }
const char* ridgeq_error_message(const ridgeq_error* error) { return error->message.c_str(); }

void ridgeq_error_free(ridgeq_error* error) {
  if (error != out_of_memory()) delete error;
}
