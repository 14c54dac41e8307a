find_program(LIT NAMES lit-${MPI_TIDY_LLVM_VERSION} lit.py lit
             PATHS ${LLVM_TOOLS_DIR}/../build/utils/lit)
mpi_tidy_require(LIT "lit" llvm-${MPI_TIDY_LLVM_VERSION}-tools)
find_program(CLANG_TIDY clang-tidy PATHS ${LLVM_TOOLS_DIR} NO_DEFAULT_PATH)
mpi_tidy_require(CLANG_TIDY "clang-tidy" clang-tidy-${MPI_TIDY_LLVM_VERSION})

if(MPI_TIDY_CLANGD)
  set(has_clangd 1)
endif()

# A test builds a clone with these settings, so that ccache has its objects.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(settings "")
foreach(name CMAKE_BUILD_TYPE CMAKE_C_COMPILER CMAKE_CXX_COMPILER
             CMAKE_CXX_COMPILER_LAUNCHER CMAKE_CXX_FLAGS
             CMAKE_CXX_FLAGS_${build_type} LLVM_CONFIG MPI_TIDY_LLVM_VERSION
             MPI_TIDY_ASSERTIONS MPI_TIDY_FORTRAN MPI_TIDY_WERROR)
  string(APPEND settings "set(${name} [[${${name}}]] CACHE STRING \"\")\n")
endforeach()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/settings.cmake "${settings}")

# One suite for each mpi.h. The last also runs what does not depend on that.
set(suites own)
if(MPI_TIDY_DEBIAN_TESTS)
  list(APPEND suites openmpi mpich)
else()
  message(STATUS "The tests of tools and packages, and with MPI installed, are skipped")
endif()
foreach(mpi IN LISTS suites)
  set(MPI_INCLUDES_${mpi} ${PROJECT_BINARY_DIR}/share/mpi-tidy/mpi)
  if(NOT mpi STREQUAL own)
    find_program(MPICC_${mpi} mpicc.${mpi})
    mpi_tidy_require(MPICC_${mpi} "mpicc.${mpi}" lib${mpi}-dev)
    execute_process(COMMAND ${MPICC_${mpi}} -show OUTPUT_VARIABLE shown)
    string(REGEX MATCHALL " -I[^ \n]+" MPI_INCLUDES_${mpi} "${shown}")
    list(TRANSFORM MPI_INCLUDES_${mpi} REPLACE "^ -I" "")
  endif()
  set(mpicc ${MPICC_${mpi}})
  set(includes ${MPI_INCLUDES_${mpi}})
  set(last ${CMAKE_CURRENT_BINARY_DIR}/${mpi})
  configure_file(lit.site.cfg.py.in ${mpi}/lit.site.cfg.py @ONLY)
  foreach(folder Checks Docs)
    add_test(NAME ${mpi}/${folder} COMMAND ${LIT} -v ${last}/${folder})
  endforeach()
endforeach()
add_test(NAME Fortran COMMAND ${LIT} -v ${last}/Fortran)
add_test(NAME Julia COMMAND ${LIT} -v ${last}/Julia)
if(MPI_TIDY_DEBIAN_TESTS)
  add_test(NAME Tools COMMAND ${LIT} -v ${last}/Tools)
  # Without a locale Python would set one, which ccache counts as a difference.
  set_tests_properties(Tools PROPERTIES ENVIRONMENT PYTHONCOERCECLOCALE=0)
endif()
add_subdirectory(Unit)
add_subdirectory(Fuzz)

# The tests' scratch folders must not inherit the rules for our own code.
configure_file(Checks/.clang-tidy .clang-tidy COPYONLY)
