ridgeq_module(nfiq2 USES ridgeq_codecs ridgeq_io ridgeq_measures ridgeq_model opencv::imgproc)
