ridgeq_module(ridges USES ridgeq_image ridgeq_minutiae PkgConfig::highway)
