#pragma once

namespace ridgeq::cli {

/// NIST's command line. It keeps NIST's parsing and exit statuses, so main() hands over before it parses anything.
/// `arguments[0]` is skipped; `program` is the process's own argv[0].
int run_nfiq2(const char* program, int count, char** arguments);

/// What `nfiq2 --help` prints.
const char* nfiq2_usage();

}  // namespace ridgeq::cli
