# --explain prints the manual's pages, so they are compiled in.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(table "")
foreach(page IN LISTS pages)
  get_filename_component(check ${page} NAME_WE)
  file(READ ${page} text)
  string(APPEND table ".Case(\"${check}\", R\"page(${text})page\")\n")
endforeach()
file(CONFIGURE OUTPUT Pages.inc CONTENT "@table@" @ONLY)

# Headers that come with GCC, and that Clang lacks or has in another package.
# Each is forwarded: with all of GCC's folder in view, Clang's stdatomic.h would
# defer to one that it cannot parse. Clang 19 rejects an attribute in omp.h too.
foreach(header omp.h openacc.h quadmath.h ISO_Fortran_binding.h)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/share/mpi-tidy/include/${header}
       CONTENT [[
#define __malloc__(...)
#include <include/@header@>
#undef __malloc__
]] @ONLY)
endforeach()

# Chooses the checks and finds mpi.h, for mpi-tidy-clangd as well.
add_library(MPITidyCommand OBJECT
  Arguments.cpp
  Commands.cpp
  Configuration.cpp
  
)

add_library(MPITidyScan OBJECT
  Baseline.cpp
  Build.cpp
  Cache.cpp
  Collector.cpp
  Database.cpp
  Formats.cpp
  FortranOutline.cpp
  Includes.cpp
  Languages.cpp
  Pages.cpp
  Programs.cpp
  Project.cpp
  Replay.cpp
  Results.cpp
  Runner.cpp
  Scan.cpp
  Snapshot.cpp
  Units.cpp
  Workers.cpp
)
target_include_directories(MPITidyScan PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(MPITidyScan PRIVATE
                           MPI_TIDY_FORTRAN=$<BOOL:${MPI_TIDY_FORTRAN}>)
if(MPI_TIDY_FORTRAN)
  target_sources(MPITidyScan PRIVATE FortranModules.cpp FortranRunner.cpp)
  target_link_libraries(MPITidyScan PUBLIC MPITidyFrontendFortran)
endif()

add_executable(mpi-tidy Main.cpp)
target_link_libraries(mpi-tidy PRIVATE
  MPITidyEngine MPITidyFrontendClang MPITidyCommand MPITidyScan
  ${CLANG_TIDY_LIBRARY} ${CLANG_LIBRARY} ${LLVM_LIBRARY})
