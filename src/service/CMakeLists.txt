# Only the header is used: the library, and the TLS libraries behind it, are loaded when a service starts.
pkg_check_modules(microhttpd REQUIRED libmicrohttpd>=0.9.75)

ridgeq_module(service USES ridgeq_batch ${CMAKE_DL_LIBS})
target_include_directories(ridgeq_service SYSTEM PRIVATE ${microhttpd_INCLUDE_DIRS})
foreach(file index.html style.css app.js camera.js cards.js openapi.json)
  string(MAKE_C_IDENTIFIER web_${file} symbol)
  ridgeq_embed(ridgeq_service ${symbol} ${PROJECT_SOURCE_DIR}/web/${file})
endforeach()
