ridgeq_module(measures PORTABLE USES ridgeq_minutiae ridgeq_model)
