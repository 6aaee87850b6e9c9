ridgeq_module(accuracy USES ridgeq_codecs ridgeq_image ridgeq_io ridgeq_page)
