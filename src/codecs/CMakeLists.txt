find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(openjpeg REQUIRED IMPORTED_TARGET libopenjp2>=2.5)

# Only the headers of these are used: the libraries are loaded when a file needs them.
pkg_check_modules(tiff REQUIRED libtiff-4>=4.5)
pkg_check_modules(heif REQUIRED libheif>=1.13)
pkg_check_modules(webp REQUIRED libwebp)
pkg_check_modules(expat REQUIRED expat)
find_path(GIF_INCLUDE_DIR gif_lib.h REQUIRED)

ridgeq_module(codecs USES ridgeq_image ridgeq_io PkgConfig::deflate JPEG::JPEG PNG::PNG PkgConfig::exif PkgConfig::openjpeg
  ${CMAKE_DL_LIBS})
target_include_directories(ridgeq_codecs SYSTEM PRIVATE ${tiff_INCLUDE_DIRS} ${heif_INCLUDE_DIRS} ${webp_INCLUDE_DIRS}
  ${expat_INCLUDE_DIRS} ${GIF_INCLUDE_DIR})
