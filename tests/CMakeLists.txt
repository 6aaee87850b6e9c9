find_package(GTest REQUIRED)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE .)
target_compile_definitions(test_support INTERFACE RIDGEQ_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support INTERFACE GTest::gtest_main GTest::gmock ridgeq_io ridgeq_opencv
  $<TARGET_NAME_IF_EXISTS:ridgeq_codecs>)

# ridgeq_test(USES module...): the program test_FOLDER, from the current folder's files.
function(ridgeq_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" USES)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE ${arg_USES} test_support)
  target_compile_options(test_${name} PRIVATE -O0)  # The work is in the modules; this halves the tests' build.
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

file(GLOB test_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS test_lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
