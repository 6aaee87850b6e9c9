# pip cannot install system libraries, so name all that are missing at once, before a search for one of them fails.
block()
  file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../scripts/packages/build.txt missing)
  list(REMOVE_ITEM missing cmake ninja-build)  # pip brings these.
  cmake_host_system_information(RESULT system QUERY DISTRIB_ID)
  if(NOT system STREQUAL "debian")
    list(JOIN missing " " names)
    message(NOTICE "Building ridgeq needs Python's headers, and your system's equivalents of Debian's: ${names}")
    return()
  endif()

  execute_process(COMMAND dpkg-query --show --showformat "\${db:Status-Status}/\${Package};" OUTPUT_VARIABLE known)
  list(TRANSFORM known REPLACE "^installed/" "")
  list(REMOVE_ITEM missing ${known})
  if(NOT EXISTS "${Python_INCLUDE_DIR}/Python.h")
    list(APPEND missing python3-dev)
  endif()
  if(missing)
    list(JOIN missing " " names)
    message(FATAL_ERROR "ridgeq is built from source, and some Debian packages are missing. Run this, then pip again:\n"
      "  sudo apt-get install --no-install-recommends ${names}\n")
  endif()
endblock()
