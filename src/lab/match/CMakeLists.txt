ridgeq_module(match USES ridgeq_minutiae ridgeq_io)
