ridgeq_test(USES ridgeq_templates ridgeq_train)
