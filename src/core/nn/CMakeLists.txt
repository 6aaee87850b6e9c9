ridgeq_module(nn PORTABLE VECTORISED USES ridgeq_image)
