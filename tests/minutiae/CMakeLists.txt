ridgeq_test(USES ridgeq_measures)
