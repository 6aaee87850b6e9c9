ridgeq_test(USES ridgeq_image)
