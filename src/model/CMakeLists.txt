find_library(MD_LIBRARY md REQUIRED)
ridgeq_module(model USES ridgeq_io PkgConfig::deflate ${MD_LIBRARY})

# Every models/NAME.rqm is the built-in model NAME.
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.rqm)

set(table "")
foreach(file IN LISTS models)
  cmake_path(GET file STEM LAST_ONLY name)
  string(MAKE_C_IDENTIFIER "model_${name}" symbol)
  ridgeq_embed(ridgeq_model ${symbol} ${file})
  string(APPEND table "RIDGEQ_MODEL(${symbol}, \"${name}\")\n")
endforeach()
file(CONFIGURE OUTPUT built_in_models.inc CONTENT "${table}")
target_include_directories(ridgeq_model PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
