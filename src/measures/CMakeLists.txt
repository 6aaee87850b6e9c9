ridgeq_module(measures USES ridgeq_image ridgeq_io ridgeq_minutiae ridgeq_segment PkgConfig::highway)
