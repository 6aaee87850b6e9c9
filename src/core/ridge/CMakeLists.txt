ridgeq_module(ridge PORTABLE VECTORISED USES ridgeq_segment)
