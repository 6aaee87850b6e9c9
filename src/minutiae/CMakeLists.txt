ridgeq_module(minutiae USES ridgeq_image)
