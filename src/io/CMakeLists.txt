ridgeq_module(io USES ridgeq_base TBB::tbb PkgConfig::deflate)

# The sanitizer would see only the half of oneTBB that is in its headers. This file tells it what the whole guarantees.
if(RIDGEQ_SANITIZE STREQUAL "thread")
  set_source_files_properties(parallel.cpp PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS RIDGEQ_THREAD_SANITIZER)
endif()
