ridgeq_test(USES ridgeq_experiment)
