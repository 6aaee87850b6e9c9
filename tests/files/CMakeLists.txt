ridgeq_test()
