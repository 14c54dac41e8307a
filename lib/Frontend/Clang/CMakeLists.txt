mpi_tidy_layer(Frontend/Clang CLANG
  USES Frontend
  SOURCES
  Algorithms.cpp
  Arguments.cpp
  CallGraph.cpp
  Calls.cpp
  ClangFrontend.cpp
  Commands.cpp
  CompilerFlags.cpp
  Containers.cpp
  Emit.cpp
  Exceptions.cpp
  Expressions.cpp
  HeaderWatch.cpp
  HostCode.cpp
  Iterators.cpp
  Lowering.cpp
  ModuleBuilder.cpp
  Objects.cpp
  Omissions.cpp
  OpenMP.cpp
  Parsing.cpp
  Revision.cpp
  Runner.cpp
  SharedHeaders.cpp
  SmartPointers.cpp
  Spelling.cpp
  Statements.cpp
  Types.cpp
)

# A copy of Clang's built-in headers lets the programs run without its package.
file(COPY ${CLANG_RESOURCE_DIR}/include/
     DESTINATION ${PROJECT_BINARY_DIR}/share/mpi-tidy/clang/include)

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
