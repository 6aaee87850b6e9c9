ridgeq_test(USES ridgeq_synth)
