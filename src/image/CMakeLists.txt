ridgeq_module(image USES PkgConfig::highway opencv::imgproc)
target_compile_options(ridgeq_image PRIVATE -O3)  # Vectorises the plain loops over rows.
