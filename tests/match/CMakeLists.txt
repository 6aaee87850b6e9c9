ridgeq_test(USES ridgeq_match ridgeq_synth)
