ridgeq_module(scene USES ridgeq_image ridgeq_synth)
