# Libraries that several modules outside the core use. A module finds those that only it needs.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)

pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)

# OpenCV's own CMake package comes only with all of its modules, so the few in use are found directly. They are
# linked statically: the program starts sooner, and OpenCV's thread setting stays apart from a host program's.
find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_package(ZLIB REQUIRED)

function(ridgeq_find_opencv module)
  find_library(OPENCV_${module}_LIBRARY libopencv_${module}.a REQUIRED)
  add_library(opencv::${module} STATIC IMPORTED)
  set_target_properties(opencv::${module} PROPERTIES
    IMPORTED_LOCATION ${OPENCV_${module}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${OPENCV_INCLUDE_DIR}
    INTERFACE_LINK_LIBRARIES "${ARGN}")
endfunction()

ridgeq_find_opencv(core TBB::tbb ZLIB::ZLIB Threads::Threads ${CMAKE_DL_LIBS})

# It must come before OpenCV's core, and be taken in before the core asks for its functions.
add_library(opencv_lean STATIC ${CMAKE_CURRENT_LIST_DIR}/opencv_lean.cpp)
target_link_libraries(opencv_lean PUBLIC opencv::core)
target_link_options(opencv_lean INTERFACE LINKER:--undefined=glXGetProcAddressARB)

ridgeq_find_opencv(imgproc opencv_lean)
ridgeq_find_opencv(ml opencv_lean)
find_package(nlohmann_json REQUIRED)
