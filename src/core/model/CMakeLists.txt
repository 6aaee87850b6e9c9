ridgeq_module(model PORTABLE USES ridgeq_nn)
