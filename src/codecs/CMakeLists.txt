find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)

ridgeq_module(codecs USES ridgeq_image PkgConfig::deflate JPEG::JPEG PNG::PNG PkgConfig::exif ${CMAKE_DL_LIBS})
