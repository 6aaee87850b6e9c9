ridgeq_module(evaluate USES ridgeq_io ridgeq_page)
