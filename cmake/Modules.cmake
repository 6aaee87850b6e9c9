# These define nothing that the C++ headers of include/ridgeq declare.
set(RIDGEQ_INTERNAL_MODULES capi locate measures minutiae network page prepare ridges scan)

# ridgeq_module(NAME [USES library...]): the library ridgeq_NAME, from every source file below the current folder.
function(ridgeq_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" USES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  ridgeq_keep_what_is_built(sources)
  if(RIDGEQ_CORE_ONLY)
    list(REMOVE_ITEM arg_USES ${RIDGEQ_LIBRARIES_OUTSIDE_CORE})
  endif()
  add_library(ridgeq_${name} STATIC ${sources})
  target_include_directories(ridgeq_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(ridgeq_${name} PUBLIC ${arg_USES} fmt::fmt)
  if(NOT name IN_LIST RIDGEQ_INTERNAL_MODULES)
    # The shared library exports from these objects. Nothing may replace their functions, so calls are still inlined.
    set_target_properties(ridgeq_${name} PROPERTIES CXX_VISIBILITY_PRESET default VISIBILITY_INLINES_HIDDEN ON)
    target_compile_options(ridgeq_${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>)
  endif()
  set_property(GLOBAL APPEND PROPERTY RIDGEQ_MODULES ridgeq_${name})
endfunction()

# ridgeq_embed(TARGET SYMBOL FILE): links FILE's bytes into TARGET. RIDGEQ_EMBEDDED(SYMBOL) of
# src/io/embedded.hpp declares the function that returns them.
function(ridgeq_embed target symbol file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.s)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embed.s.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
  target_sources(${target} PRIVATE ${source})
endfunction()
