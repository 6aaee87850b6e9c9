ridgeq_test(USES ridgeq_tool)
add_dependencies(test_nfiq2 ridgeq_program)
target_compile_definitions(test_nfiq2 PRIVATE RIDGEQ_BUILD_DIR="${PROJECT_BINARY_DIR}")
