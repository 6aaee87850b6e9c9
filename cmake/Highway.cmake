# Only x86 has several targets to choose between at run time. Elsewhere Highway's headers are all that is needed: every
# 64-bit ARM processor has NEON, and WebAssembly has one kind of vector.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
add_library(highway INTERFACE)
target_include_directories(highway SYSTEM INTERFACE ${HIGHWAY_INCLUDE_DIR})
if(RIDGEQ_X86)
  find_library(HIGHWAY_LIBRARY hwy REQUIRED)
  target_link_libraries(highway INTERFACE ${HIGHWAY_LIBRARY})
  # Each target compiles every kernel again, and SSE4 adds little to SSSE3.
  target_compile_definitions(highway INTERFACE HWY_DISABLED_TARGETS=HWY_SSE4)
else()
  # The second stops Highway from compiling NEON for the optional crypto extension.
  target_compile_definitions(highway INTERFACE HWY_COMPILE_ONLY_STATIC TOOLCHAIN_MISS_SYS_AUXV_H)
endif()
