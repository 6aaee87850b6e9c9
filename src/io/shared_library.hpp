#pragma once

#include <dlfcn.h>

#include <string>

#include "ridgeq/error.hpp"

namespace ridgeq::io {

/// A library that is loaded when it is first needed, so that it does not slow the program's start, and then stays.
class SharedLibrary {
 public:
  /// `need` says what needs which library, and `alternative` what else the user could do.
  SharedLibrary(const char* file_name, const std::string& need, const std::string& alternative = {})
      : handle_(dlopen(file_name, RTLD_NOW | RTLD_LOCAL)),
        message_if_missing_(need + (handle_ == nullptr ? "; install it" : "; this one is too old, so update it") +
                            alternative) {}

  template <typename Function>
  Function* find(const char* name) const {
    void* function = handle_ == nullptr ? nullptr : dlsym(handle_, name);
    if (function == nullptr) throw Error(message_if_missing_);
    return reinterpret_cast<Function*>(function);
  }

 private:
  void* handle_;
  std::string message_if_missing_;
};

}  // namespace ridgeq::io

/// The function `name` of a SharedLibrary, with the type that its header declares.
#define RIDGEQ_LOADED(library, name)                                     \
  ([] {                                                                  \
    static auto* const function = (library).find<decltype(name)>(#name); \
    return function;                                                     \
  }())
