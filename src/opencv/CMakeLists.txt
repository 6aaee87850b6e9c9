ridgeq_module(opencv USES ridgeq_image opencv::imgproc)
