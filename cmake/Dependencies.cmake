# Libraries that several modules use. A module finds those that only it needs.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)

# OpenCV's own CMake package comes only with all of its modules, so the few in use are found directly. They are
# linked statically: the program starts sooner, and OpenCV's thread setting stays apart from a host program's.
find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_package(ZLIB REQUIRED)
find_library(LAPACK_LIBRARY NAMES lapack liblapack.so.3 REQUIRED)
find_library(BLAS_LIBRARY NAMES blas libblas.so.3 REQUIRED)
find_library(GL_LIBRARY NAMES GL libGL.so.1 REQUIRED)

function(ridgeq_find_opencv module)
  find_library(OPENCV_${module}_LIBRARY libopencv_${module}.a REQUIRED)
  add_library(opencv::${module} STATIC IMPORTED)
  set_target_properties(opencv::${module} PROPERTIES
    IMPORTED_LOCATION ${OPENCV_${module}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${OPENCV_INCLUDE_DIR}
    INTERFACE_LINK_LIBRARIES "${ARGN}")
endfunction()

ridgeq_find_opencv(core TBB::tbb ZLIB::ZLIB Threads::Threads ${CMAKE_DL_LIBS}
  ${LAPACK_LIBRARY} ${BLAS_LIBRARY} ${GL_LIBRARY})
ridgeq_find_opencv(imgproc opencv::core)
ridgeq_find_opencv(ml opencv::core)
