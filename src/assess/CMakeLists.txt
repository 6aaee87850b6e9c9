ridgeq_module(assess USES ridgeq_codecs ridgeq_io ridgeq_locate ridgeq_measures ridgeq_model ridgeq_prepare ridgeq_scan
  ridgeq_segment nlohmann_json::nlohmann_json)
