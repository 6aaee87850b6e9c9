# libFuzzer targets. run.sh configures a build with Clang and the sanitizers for them.
option(RIDGEQ_FUZZ "Build the libFuzzer targets" OFF)
if(NOT RIDGEQ_FUZZ)
  return()
endif()

function(ridgeq_fuzzer name)
  add_executable(fuzz_${name} ${name}_fuzzer.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

ridgeq_fuzzer(decode ridgeq_codecs)
ridgeq_fuzzer(model ridgeq_forest)
ridgeq_fuzzer(video ridgeq_image ridgeq_io)
target_sources(fuzz_video PRIVATE ${PROJECT_SOURCE_DIR}/src/batch/y4m.cpp)  # Spares building the whole pipeline.
ridgeq_fuzzer(template ridgeq_templates)

add_executable(fuzz_seeds seeds.cpp)
target_include_directories(fuzz_seeds PRIVATE ..)
target_compile_definitions(fuzz_seeds PRIVATE RIDGEQ_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_seeds PRIVATE ridgeq_codecs)
