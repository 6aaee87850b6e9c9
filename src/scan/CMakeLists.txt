ridgeq_module(scan USES ridgeq_image)
