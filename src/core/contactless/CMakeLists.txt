ridgeq_module(contactless PORTABLE VECTORISED USES ridgeq_ridge)
ridgeq_embed(ridgeq_contactless locator_detector ${PROJECT_SOURCE_DIR}/models/locator-detector.rqn)
ridgeq_embed(ridgeq_contactless locator_tracer ${PROJECT_SOURCE_DIR}/models/locator-tracer.rqn)
ridgeq_embed(ridgeq_contactless enhancer ${PROJECT_SOURCE_DIR}/models/enhancer.rqn)
