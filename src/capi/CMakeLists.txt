ridgeq_module(capi USES ridgeq_assess ridgeq_batch)
target_compile_definitions(ridgeq_capi PRIVATE RIDGEQ_VERSION="${PROJECT_VERSION}")
