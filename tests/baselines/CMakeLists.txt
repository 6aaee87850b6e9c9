ridgeq_test(USES ridgeq_measures ridgeq_model)
