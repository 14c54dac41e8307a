# What `cmake --install` puts where, and the Debian package of it.

include(GNUInstallDirs)

set(programs mpi-tidy)
if(MPI_TIDY_CLANGD)
  list(APPEND programs mpi-tidy-clangd)
endif()
# LLVM may be in a folder that the loader does not search.
if(NOT MPI_TIDY_STATIC)
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR})
  # Users type this path, so it is the same on every system.
  install(TARGETS MPITidy DESTINATION lib)
endif()
# The programs find their headers by a relative path.
install(TARGETS ${programs} DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/mpi-tidy DESTINATION share)

set(man_page ${PROJECT_BINARY_DIR}/man/mpi-tidy.1)
set(man_template ${PROJECT_SOURCE_DIR}/docs/mpi-tidy.1.in)
set(man_script ${CMAKE_CURRENT_LIST_DIR}/WriteManPage.cmake)
add_custom_command(OUTPUT ${man_page}
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:mpi-tidy>
          -DVERSION=${PROJECT_VERSION} -DLLVM=${MPI_TIDY_LLVM_VERSION}
          -DTEMPLATE=${man_template} -DOUTPUT=${man_page} -P ${man_script}
  DEPENDS mpi-tidy ${man_template} ${man_script}
  VERBATIM)
add_custom_target(man-page ALL DEPENDS ${man_page})
foreach(program IN LISTS programs)
  install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1
          RENAME ${program}.1)
endforeach()

install(FILES utils/completion.bash RENAME mpi-tidy
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# The server links to the manual by a relative path.
install(DIRECTORY docs/ DESTINATION share/doc/mpi-tidy FILES_MATCHING PATTERN *.md)
install(FILES LICENSE.txt TYPE DOC RENAME copyright)

set(llvm ${MPI_TIDY_LLVM_VERSION})
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The mpi-tidy developers" CACHE STRING
    "The maintainer that the package names")
set(CPACK_PACKAGE_DESCRIPTION
"Finds defects in the use of MPI without running the program. It comes as a
command, as a plugin for clang-tidy, and as a language server for editors.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/PreparePackage.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps can miss LLVM's library, which the programs reach through a link
# that another package owns.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libllvm${llvm})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "clang-tidy-${llvm}, libopenmpi-dev | libmpich-dev")
include(CPack)
