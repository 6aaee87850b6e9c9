ridgeq_module(network USES ridgeq_image)
