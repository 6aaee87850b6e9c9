# The shared libraries are linked from the modules' objects, which the program and the Python module use too.

# ridgeq_library(NAME MODULES library...): a library of the modules in a global property. It exports only what the
# public headers mark with RIDGEQ_API.
function(ridgeq_library name property)
  get_property(modules GLOBAL PROPERTY ${property})
  list(TRANSFORM modules REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
  if(can_share)
    add_library(${name} SHARED ${objects})
  else()
    add_library(${name} STATIC ${objects})
  endif()
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_compile_features(${name} INTERFACE cxx_std_20)
  if(LINUX)
    # The standard library's templates, and OpenCV, would be exported as well.
    set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
    set_target_properties(${name} PROPERTIES LINK_DEPENDS ${exports})
    target_link_options(${name} PRIVATE LINKER:--version-script=${exports},--no-undefined)
  endif()
endfunction()

if(RIDGEQ_CORE_ONLY)
  ridgeq_library(ridgeq_shared RIDGEQ_PORTABLE_MODULES $<BUILD_INTERFACE:highway>)
else()
  get_property(modules GLOBAL PROPERTY RIDGEQ_MODULES)
  ridgeq_library(ridgeq_shared RIDGEQ_MODULES ${modules})
  # What RIDGEQ_CORE_ONLY gives, from this build's objects.
  ridgeq_library(ridgeq_core RIDGEQ_PORTABLE_MODULES highway)
endif()
set_target_properties(ridgeq_shared PROPERTIES OUTPUT_NAME ridgeq EXPORT_NAME ridgeq)
add_library(ridgeq::ridgeq ALIAS ridgeq_shared)
