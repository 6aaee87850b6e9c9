ridgeq_module(synth USES ridgeq_image ridgeq_io)
