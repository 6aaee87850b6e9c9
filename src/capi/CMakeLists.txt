ridgeq_module(capi PORTABLE USES ridgeq_assess)
target_compile_definitions(ridgeq_capi PRIVATE RIDGEQ_VERSION="${PROJECT_VERSION}")
