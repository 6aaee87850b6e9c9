# Tests and scripts build these against an installed library. This target only gives the linter their flags.
add_library(consumers OBJECT EXCLUDE_FROM_ALL
  consumer/camera.c consumer/score.cpp ${PROJECT_SOURCE_DIR}/packaging/portable/driver.c)
target_link_libraries(consumers PRIVATE ridgeq::ridgeq)
