ridgeq_module(evaluate USES ridgeq_dataset ridgeq_io ridgeq_page)
