ridgeq_module(train USES ridgeq_synth ridgeq_assess ridgeq_prepare ridgeq_measures ridgeq_model ridgeq_evaluate opencv::ml)
