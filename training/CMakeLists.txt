# The library from which the networks' recipes draw their samples. They build this target themselves.
add_library(training_samples MODULE EXCLUDE_FROM_ALL enhancer_samples.cpp locator_samples.cpp)
target_link_libraries(training_samples PRIVATE ridgeq_synth ridgeq_contactless)
set_target_properties(training_samples PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
