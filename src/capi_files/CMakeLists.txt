ridgeq_module(capi_files USES ridgeq_batch ridgeq_capi)
