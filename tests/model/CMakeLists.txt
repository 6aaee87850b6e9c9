ridgeq_test(USES ridgeq_model)
