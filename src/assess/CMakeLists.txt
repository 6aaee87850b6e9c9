ridgeq_module(assess PORTABLE USES ridgeq_catalogue ridgeq_contact ridgeq_match ridgeq_measures ridgeq_quality)
ridgeq_embed(ridgeq_assess input_kind ${PROJECT_SOURCE_DIR}/models/input-kind.rqn)
