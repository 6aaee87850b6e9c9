ridgeq_module(contactless PORTABLE VECTORISED USES ridgeq_model)
ridgeq_embed(ridgeq_contactless locator_detector ${PROJECT_SOURCE_DIR}/models/locator-detector.rqn)
ridgeq_embed(ridgeq_contactless locator_tracer ${PROJECT_SOURCE_DIR}/models/locator-tracer.rqn)
