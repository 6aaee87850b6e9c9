ridgeq_test(USES ridgeq_batch ridgeq_synth)
