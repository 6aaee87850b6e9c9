# A script that writes the bytes of `file` to `source`, as the C++ function ridgeq::embedded::`symbol`.
file(READ ${file} digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE ${source} "#include \"core/base/embedded.hpp\"
RIDGEQ_EMBEDDED(${symbol})
static const std::uint8_t kBytes[] = {${bytes}};
std::span<const std::uint8_t> ridgeq::embedded::${symbol}() { return kBytes; }
")
