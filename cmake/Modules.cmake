# ridgeq_objects(TARGET source...): a static library that sees all of src/.
function(ridgeq_objects target)
  add_library(${target} STATIC ${ARGN})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE RIDGEQ_BUILDING)
endfunction()

# ridgeq_module(NAME [PORTABLE] [VECTORISED] [USES library...]): the library ridgeq_NAME, from every source file below
# the current folder. A portable one is part of libridgeq_core, and needs only C++20 and Highway. A vectorised one has
# plain loops that the compiler should turn into vector code, which changes no result.
function(ridgeq_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "PORTABLE;VECTORISED" "" USES)
  if(RIDGEQ_CORE_ONLY AND NOT arg_PORTABLE)
    return()
  elseif(RIDGEQ_CORE_ONLY)
    list(TRANSFORM arg_USES REPLACE ridgeq_catalogue ridgeq_portable_catalogue)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  ridgeq_objects(ridgeq_${name} ${sources})
  target_link_libraries(ridgeq_${name} PUBLIC ${arg_USES})
  set_property(GLOBAL APPEND PROPERTY RIDGEQ_MODULES ridgeq_${name})
  if(arg_PORTABLE)
    set_property(GLOBAL APPEND PROPERTY RIDGEQ_PORTABLE_MODULES ridgeq_${name})
  else()
    target_link_libraries(ridgeq_${name} PUBLIC fmt::fmt)
  endif()
  if(arg_VECTORISED)
    target_compile_options(ridgeq_${name} PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O3;-fno-trapping-math>")
  endif()
endfunction()

# ridgeq_embed(TARGET SYMBOL FILE): compiles FILE's bytes into TARGET. RIDGEQ_EMBEDDED(SYMBOL) of
# src/core/base/embedded.hpp declares the function that returns them.
function(ridgeq_embed target symbol file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${symbol}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  add_custom_command(OUTPUT ${source} DEPENDS ${file} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -Dfile=${file} -Dsymbol=${symbol} -Dsource=${source} -P ${script})
  target_sources(${target} PRIVATE ${source})
endfunction()
