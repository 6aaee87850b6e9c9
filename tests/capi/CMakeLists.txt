ridgeq_test(USES ridgeq_capi)
