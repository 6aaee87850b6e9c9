ridgeq_module(synth VECTORISED USES ridgeq_opencv ridgeq_io ridgeq_codecs ridgeq_contactless)

