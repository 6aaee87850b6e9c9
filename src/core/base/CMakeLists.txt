ridgeq_module(base PORTABLE)
