ridgeq_module(locate USES ridgeq_image)
