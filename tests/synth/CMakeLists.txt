ridgeq_test(USES ridgeq_synth ridgeq_minutiae)
