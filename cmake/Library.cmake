# The shared library is linked from the modules' objects, which the program and the Python module use too.

# ridgeq_library(NAME OBJECTS library...): a shared library that exports only ridgeq's own names.
function(ridgeq_library name objects)
  add_library(${name} SHARED ${objects})
  set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS ${exports}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_link_options(${name} PRIVATE LINKER:--version-script=${exports},--no-undefined)
  target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_compile_features(${name} INTERFACE cxx_std_20)
endfunction()

get_property(modules GLOBAL PROPERTY RIDGEQ_MODULES)
list(TRANSFORM modules REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
ridgeq_library(ridgeq_shared "${objects}" ${modules})
set_target_properties(ridgeq_shared PROPERTIES OUTPUT_NAME ridgeq EXPORT_NAME ridgeq)
add_library(ridgeq::ridgeq ALIAS ridgeq_shared)

# What RIDGEQ_CORE_ONLY gives, from this build's objects. That it links shows that the core needs nothing else.
if(RIDGEQ_TESTS)
  list(TRANSFORM objects REPLACE ".+" "$<FILTER:\\0,EXCLUDE,${RIDGEQ_OUTSIDE_CORE}>")
  ridgeq_library(ridgeq_core "${objects}" opencv::imgproc PkgConfig::highway PkgConfig::deflate fmt::fmt ${MD_LIBRARY})
endif()
