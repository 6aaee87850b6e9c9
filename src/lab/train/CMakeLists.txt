ridgeq_module(train USES ridgeq_dataset ridgeq_synth ridgeq_batch ridgeq_prepare ridgeq_measures ridgeq_model ridgeq_evaluate ridgeq_match opencv::ml)

# Its loops are plain C++ for the compiler to vectorise, which changes no result.
set_source_files_properties(segmenter/learner.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")
set_source_files_properties(utility/learner.cpp PROPERTIES COMPILE_OPTIONS -O3)  # Vectorises its sums.
