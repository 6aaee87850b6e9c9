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
  set_property(GLOBAL APPEND PROPERTY RIDGEQ_MODULES ridgeq_${name})
endfunction()

# ridgeq_embed(TARGET SYMBOL FILE): links FILE's bytes into TARGET. RIDGEQ_EMBEDDED(SYMBOL) of
# src/image/embedded.hpp declares the function that returns them.
function(ridgeq_embed target symbol file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.s)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embed.s.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
  target_sources(${target} PRIVATE ${source})
endfunction()
