ridgeq_module(image USES PkgConfig::highway opencv::imgproc)
