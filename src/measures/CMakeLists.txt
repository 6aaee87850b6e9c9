ridgeq_module(measures USES ridgeq_image ridgeq_io ridgeq_minutiae ridgeq_model ridgeq_ridges ridgeq_segment PkgConfig::highway)
ridgeq_embed(ridgeq_measures minutia_reliability ${PROJECT_SOURCE_DIR}/models/minutia-reliability.rqn)
set_source_files_properties(utility/picture.cpp PROPERTIES COMPILE_OPTIONS -O3)  # Vectorises its sums.
