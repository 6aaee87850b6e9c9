ridgeq_module(quality PORTABLE VECTORISED USES ridgeq_contactless ridgeq_ridge)
ridgeq_embed(ridgeq_quality minutia_reliability ${PROJECT_SOURCE_DIR}/models/minutia-reliability.rqn)
ridgeq_embed(ridgeq_quality first_minutia_reliability ${PROJECT_SOURCE_DIR}/models/minutia-reliability-1.rqn)
