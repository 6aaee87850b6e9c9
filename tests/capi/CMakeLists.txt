ridgeq_test(USES ridgeq_capi_files)
