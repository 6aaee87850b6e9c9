ridgeq_test(USES ridgeq_assess ridgeq_synth)
