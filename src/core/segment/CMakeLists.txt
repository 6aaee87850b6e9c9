ridgeq_module(segment PORTABLE USES ridgeq_model)
ridgeq_embed(ridgeq_segment segmenter ${PROJECT_SOURCE_DIR}/models/segmenter.rqs)
