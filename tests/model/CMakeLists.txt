ridgeq_test(USES ridgeq_catalogue)
