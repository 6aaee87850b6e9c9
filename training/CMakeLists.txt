# The library from which locator.py draws its samples. It builds this target itself.
add_library(locator_samples MODULE EXCLUDE_FROM_ALL locator_samples.cpp)
target_link_libraries(locator_samples PRIVATE ridgeq_scene ridgeq_contactless)
set_target_properties(locator_samples PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
