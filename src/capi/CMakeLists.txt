ridgeq_module(capi PORTABLE USES ridgeq_assess)
target_compile_definitions(ridgeq_capi PRIVATE RIDGEQ_VERSION="${PROJECT_VERSION}")
# It only passes values on, so its size matters more than its speed.
target_compile_options(ridgeq_capi PRIVATE -Os)
