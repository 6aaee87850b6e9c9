ridgeq_module(locate USES ridgeq_image ridgeq_io ridgeq_network)
ridgeq_embed(ridgeq_locate locator_detector ${PROJECT_SOURCE_DIR}/models/locator-detector.net)
ridgeq_embed(ridgeq_locate locator_tracer ${PROJECT_SOURCE_DIR}/models/locator-tracer.net)
