ridgeq_module(match PORTABLE USES ridgeq_ridge)
