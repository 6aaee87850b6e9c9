ridgeq_test(USES ridgeq_evaluate)
