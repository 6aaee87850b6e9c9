find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(ridgeq_program ${sources})
set_target_properties(ridgeq_program PROPERTIES OUTPUT_NAME ridgeq RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Linking only: the program sees the public headers, and of the modules' own only those of src/io.
get_property(modules GLOBAL PROPERTY RIDGEQ_MODULES)
list(TRANSFORM modules REPLACE ".+" "$<LINK_ONLY:\\0>")
target_link_libraries(ridgeq_program PRIVATE ${modules} CLI11::CLI11 fmt::fmt)
target_include_directories(ridgeq_program PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src .)
target_compile_definitions(ridgeq_program PRIVATE RIDGEQ_VERSION="${PROJECT_VERSION}")

# Parsing options takes no time worth saving, while optimising CLI11 in every file does.
target_compile_options(ridgeq_program PRIVATE -O0)

# Under this name, the program is NIST's command line.
add_custom_command(TARGET ridgeq_program POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink ridgeq ${PROJECT_BINARY_DIR}/nfiq2)
