ridgeq_module(train USES ridgeq_batch ridgeq_dataset ridgeq_evaluate ridgeq_matching ridgeq_synth opencv::ml)
# Their loops are plain C++ for the compiler to vectorise, which changes no result.
set_source_files_properties(backpropagation.cpp descent.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")
