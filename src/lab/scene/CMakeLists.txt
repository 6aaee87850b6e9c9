ridgeq_module(scene USES ridgeq_synth ridgeq_image)
add_subdirectory(${PROJECT_SOURCE_DIR}/training ${PROJECT_BINARY_DIR}/training)
