ridgeq_module(synth USES ridgeq_image ridgeq_io ridgeq_codecs ridgeq_locate)

# The pixel loops are plain C++ for the compiler to vectorise. Neither option changes a result.
target_compile_options(ridgeq_synth PRIVATE -O3 -fno-trapping-math)
