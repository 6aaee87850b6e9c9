ridgeq_test(USES ridgeq_scan)
