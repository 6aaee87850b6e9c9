ridgeq_module(scene USES ridgeq_opencv ridgeq_synth)
