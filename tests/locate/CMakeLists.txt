ridgeq_test(USES ridgeq_locate ridgeq_scene)
