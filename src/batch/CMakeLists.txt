ridgeq_module(batch USES ridgeq_assess ridgeq_codecs ridgeq_io ridgeq_opencv nlohmann_json::nlohmann_json)
