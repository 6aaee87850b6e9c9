ridgeq_module(prepare USES ridgeq_image ridgeq_locate)
target_compile_options(ridgeq_prepare PRIVATE -O3)  # Vectorises the plain loops over rows.
