find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_native NB_DOMAIN ridgeq NB_SUPPRESS_WARNINGS ${sources})

# Linking only: like the program, the module sees the public headers alone. It exports none of what it links, so a
# process may also hold another OpenCV.
get_property(modules GLOBAL PROPERTY RIDGEQ_MODULES)
list(TRANSFORM modules REPLACE ".+" "$<LINK_ONLY:\\0>")
target_link_libraries(_native PRIVATE ${modules})
target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)
target_include_directories(_native PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(_native PRIVATE RIDGEQ_VERSION="${PROJECT_VERSION}")

if(SKBUILD)
  install(TARGETS _native DESTINATION ridgeq)
  install(TARGETS ridgeq_program DESTINATION ${SKBUILD_SCRIPTS_DIR})
  return()
endif()

# With this folder on PYTHONPATH, the package works without being installed.
set(package ${CMAKE_CURRENT_BINARY_DIR}/ridgeq)
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/ridgeq ridgeq/*.py ridgeq/*.pyi ridgeq/py.typed)
foreach(file IN LISTS files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/ridgeq/${file} ${package}/${file} SYMBOLIC)
endforeach()
