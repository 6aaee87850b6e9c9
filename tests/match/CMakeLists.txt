ridgeq_test(USES ridgeq_matching ridgeq_synth)
