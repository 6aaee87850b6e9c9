ridgeq_test(USES ridgeq_codecs)
