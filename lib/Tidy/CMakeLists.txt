mpi_tidy_layer(Tidy CLANG OBJECT
  USES Engine Frontend/Clang
  SOURCES
  Module.cpp
)

# The plugin takes Clang and LLVM from the clang-tidy that loads it.
add_library(MPITidy MODULE VersionGuard.cpp)
target_link_libraries(MPITidy PRIVATE MPITidyTidy)

# A distant version of clang-tidy lacks some symbols, and goes on without a
# plugin that needs them. With weak references it gets as far as the guard.
include(CheckLinkerFlag)
set(weak_references -fuse-ld=gold LINKER:--weak-unresolved-symbols)
check_linker_flag(CXX "${weak_references}" HAVE_WEAK_UNRESOLVED_SYMBOLS)
if(HAVE_WEAK_UNRESOLVED_SYMBOLS)
  target_link_options(MPITidy PRIVATE ${weak_references})
endif()
