ridgeq_test(USES ridgeq_minutiae)
