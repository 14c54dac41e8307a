# Finds Flang's parser and semantics. Sets FLANG_LIBRARIES and FLANG_MODULES, or
# turns MPI_TIDY_FORTRAN off.

find_path(FLANG_MODULES iso_c_binding.mod PATHS ${LLVM_INCLUDE_DIRS}/flang
          NO_DEFAULT_PATH)
find_library(FLANG_SEMANTICS FortranSemantics PATHS ${LLVM_LIBRARY_DIR}
             NO_DEFAULT_PATH)
# Its parse tree changes with each release.
if(NOT MPI_TIDY_LLVM_VERSION EQUAL 22 OR NOT FLANG_MODULES OR NOT FLANG_SEMANTICS)
  message(STATUS "Fortran will not be read: that needs libflang-22-dev and LLVM 22")
  set(MPI_TIDY_FORTRAN OFF)
  return()
endif()

set(FLANG_LIBRARIES Semantics Evaluate Parser Support Decimal)
list(TRANSFORM FLANG_LIBRARIES PREPEND ${LLVM_LIBRARY_DIR}/libFortran)
# Debian's are static, and conda-forge's shared.
get_filename_component(suffix ${FLANG_SEMANTICS} LAST_EXT)
list(TRANSFORM FLANG_LIBRARIES APPEND ${suffix})
set(FLANG_LIBRARIES -Wl,--start-group ${FLANG_LIBRARIES} -Wl,--end-group)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|ppc64le")
  list(APPEND FLANG_LIBRARIES quadmath)
endif()
