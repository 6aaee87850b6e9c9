# What `cmake --install` installs, and the Debian package made of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ridgeq)
install(TARGETS ridgeq_shared EXPORT ridgeq INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ridgeq TYPE INCLUDE)
install(EXPORT ridgeq NAMESPACE ridgeq:: FILE ridgeq-config.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(ridgeq-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ridgeq-config-version.cmake DESTINATION ${cmake_folder})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(ridgeq.pc.in ridgeq.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ridgeq.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(RIDGEQ_CORE_ONLY)
  return()
endif()

install(TARGETS ridgeq_program)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ ${PROJECT_SOURCE_DIR}/samples TYPE DOC)

# NIST's own program may be on the PATH as nfiq2, so ours has a folder of its own, for users to put in front.
file(RELATIVE_PATH program ${CMAKE_INSTALL_FULL_LIBEXECDIR}/ridgeq ${CMAKE_INSTALL_FULL_BINDIR}/ridgeq)
file(CREATE_LINK ${program} ${CMAKE_CURRENT_BINARY_DIR}/nfiq2 SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/nfiq2 DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/ridgeq)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT ridgeq.1.gz ridgeq.bash DEPENDS ridgeq_program VERBATIM
    COMMAND ridgeq_program manual --output ridgeq.1
    COMMAND gzip --best --force --no-name ridgeq.1
    COMMAND ridgeq_program manual --completion --output ridgeq.bash)
  add_custom_target(ridgeq_manual ALL DEPENDS ridgeq.1.gz ridgeq.bash)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ridgeq.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ridgeq.bash RENAME ridgeq
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The ridgeq project")
  set(CPACK_PACKAGE_DESCRIPTION "Tells whether a phone photo or a scanner print of a finger will match, why not, and
what to do about it. Holds the program, and the library with its C and C++ headers.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libexpat1, libgif7, libmicrohttpd12, libtiff6, libwebp7")  # Loaded on first use.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libheif1)
  set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
  include(CPack)
endif()
