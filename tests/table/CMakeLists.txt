ridgeq_test(USES ridgeq_io)
