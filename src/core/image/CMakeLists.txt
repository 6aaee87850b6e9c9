ridgeq_module(image PORTABLE VECTORISED USES ridgeq_base highway)
