ridgeq_module(match USES ridgeq_assess ridgeq_io ridgeq_minutiae)
