ridgeq_module(scene USES ridgeq_synth ridgeq_image)
