ridgeq_module(segment USES ridgeq_image ridgeq_network ridgeq_minutiae ridgeq_model PkgConfig::highway)
ridgeq_embed(ridgeq_segment segmenter_file ${PROJECT_SOURCE_DIR}/models/segmenter.rqs)
