find_library(MD_LIBRARY md REQUIRED)
ridgeq_module(model USES ridgeq_io PkgConfig::deflate ${MD_LIBRARY})
set_source_files_properties(network.cpp PROPERTIES COMPILE_OPTIONS -O3)  # Vectorises its sums.

# Every models/NAME.rqm is the built-in model NAME.
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.rqm)

set(RIDGEQ_NFIQ2_MODEL "" CACHE FILEPATH "An NFIQ 2 information file or a .rqm file to embed, as the model nfiq2")
set(RIDGEQ_NFIQ2_EDITION "" CACHE STRING "2.2 or 2.3, if that model does not tell")
if(RIDGEQ_NFIQ2_MODEL)
  get_target_property(sources ridgeq_model SOURCES)
  list(FILTER sources EXCLUDE REGEX "/built_in.cpp$")
  add_executable(embed_model ${PROJECT_SOURCE_DIR}/apps/embed_model/main.cpp ${sources})
  target_link_libraries(embed_model PRIVATE $<TARGET_PROPERTY:ridgeq_model,LINK_LIBRARIES>)
  set(converted ${CMAKE_CURRENT_BINARY_DIR}/nfiq2.rqm)
  add_custom_command(OUTPUT ${converted} DEPENDS embed_model ${RIDGEQ_NFIQ2_MODEL} VERBATIM
    COMMAND embed_model ${RIDGEQ_NFIQ2_MODEL} ${converted} ${RIDGEQ_NFIQ2_EDITION})
  list(APPEND models ${converted})
endif()

set(table "")
foreach(file IN LISTS models)
  cmake_path(GET file STEM LAST_ONLY name)
  string(MAKE_C_IDENTIFIER "model_${name}" symbol)
  ridgeq_embed(ridgeq_model ${symbol} ${file})
  string(APPEND table "RIDGEQ_MODEL(${symbol}, \"${name}\")\n")
endforeach()
file(CONFIGURE OUTPUT built_in_models.inc CONTENT "${table}")
target_include_directories(ridgeq_model PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
