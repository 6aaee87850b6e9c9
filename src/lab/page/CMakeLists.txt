ridgeq_module(page USES ridgeq_io nlohmann_json::nlohmann_json)
ridgeq_embed(ridgeq_page page_style ${CMAKE_CURRENT_SOURCE_DIR}/style.css)
