ridgeq_module(methods USES ridgeq_measures ridgeq_opencv)
