ridgeq_module(contact PORTABLE VECTORISED USES ridgeq_image)
