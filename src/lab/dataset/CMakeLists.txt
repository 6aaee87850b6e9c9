ridgeq_module(dataset USES ridgeq_codecs ridgeq_io)
