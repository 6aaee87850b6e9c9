#pragma once

#include <microhttpd.h>

#include "io/shared_library.hpp"

#define MHD(name) RIDGEQ_LOADED(ridgeq::service::microhttpd(), MHD_##name)

namespace ridgeq::service {

inline const io::SharedLibrary& microhttpd() {
  static const io::SharedLibrary library("libmicrohttpd.so.12", "the service needs libmicrohttpd (libmicrohttpd12)");
  return library;
}

/// A request's header; empty if it has none of that name.
inline std::string_view header_of(MHD_Connection* connection, const char* name) {
  const char* value = MHD(lookup_connection_value)(connection, MHD_HEADER_KIND, name);
  return value != nullptr ? value : "";
}

}  // namespace ridgeq::service
