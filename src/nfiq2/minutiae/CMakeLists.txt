ridgeq_module(minutiae PORTABLE USES ridgeq_image)
