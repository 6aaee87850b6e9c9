if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Scores must not depend on the processor, so the compiler may not fuse a multiply with an add.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno;-Wall;-Wextra>")
add_link_options(LINKER:--as-needed,--gc-sections)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # SSSE3 is Highway's oldest x86 target. Each further target compiles every kernel again, and SSE4 adds little.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-mssse3>")
  add_compile_definitions(HWY_DISABLED_TARGETS=HWY_SSE4)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # Every such processor has NEON. This turns Highway's run-time dispatch off, which would add four SVE targets and
  # compile NEON for the optional crypto extension, where GCC refuses to inline into implicit constructors.
  add_compile_definitions(TOOLCHAIN_MISS_SYS_AUXV_H)
  add_compile_options(-Wno-psabi)
endif()

set(RIDGEQ_SANITIZE "" CACHE STRING "address (with undefined behaviour) or thread, as scripts/sanitize sets it")
if(RIDGEQ_SANITIZE)
  string(REPLACE address address,undefined,float-cast-overflow sanitizers ${RIDGEQ_SANITIZE})
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fsanitize=${sanitizers};-D_GLIBCXX_ASSERTIONS>")
  add_link_options(-fsanitize=${sanitizers})
endif()
