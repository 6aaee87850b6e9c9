#pragma once

#include "service/api.hpp"
#include "service/microhttpd.hpp"

namespace ridgeq::service {

/// Whether a request's body is multipart/form-data, as from `curl -F` or a page's FormData.
bool sends_form(MHD_Connection* connection);

/// The files and the parameters in such a body. Throws Error for one that is malformed, or has no file.
Form read_form(MHD_Connection* connection, Bytes body);

}  // namespace ridgeq::service
