cmake_minimum_required(VERSION 3.25)
project(ridgeq VERSION 0.1.0 DESCRIPTION "Fingerprint capture quality" LANGUAGES C CXX ASM)

option(RIDGEQ_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RIDGEQ_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)

file(GLOB module_lists CONFIGURE_DEPENDS src/*/CMakeLists.txt src/lab/*/CMakeLists.txt)
foreach(list IN LISTS module_lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
add_subdirectory(apps/ridgeq)

if(RIDGEQ_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(RIDGEQ_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
