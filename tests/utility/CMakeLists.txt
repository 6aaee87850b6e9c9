ridgeq_test(USES ridgeq_train)
