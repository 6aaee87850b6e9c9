find_package(benchmark REQUIRED)

# One program a file: bench_NAME from NAME.cpp. `cmake --build build --target benchmarks` builds them all.
add_custom_target(benchmarks)
get_property(modules GLOBAL PROPERTY RIDGEQ_MODULES)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(bench_${name} PRIVATE ${modules} benchmark::benchmark_main)
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(bench_${name} PRIVATE RIDGEQ_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_dependencies(benchmarks bench_${name})
endforeach()
