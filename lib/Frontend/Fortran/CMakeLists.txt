# Without Flang, the front end only knows which files it has to skip.
if(MPI_TIDY_FORTRAN)
  set(with_flang
    Calls.cpp
    Clauses.cpp
    Corrections.cpp
    Directives.cpp
    Expressions.cpp
    HiddenCalls.cpp
    Intrinsics.cpp
    Kinds.cpp
    Modules.cpp
    Parser.cpp
    Pruning.cpp
    Reader.cpp
    Routines.cpp
    Runner.cpp
    Signatures.cpp
    SourceText.cpp
    StatementReader.cpp
    Statements.cpp
    Storage.cpp
    Symbols.cpp
    Threads.cpp
    Translate.cpp
    Unit.cpp
  )
endif()
mpi_tidy_layer(Frontend/Fortran CLANG
  USES Frontend
  SOURCES CompilerFlags.cpp FortranFrontend.cpp Outline.cpp ${with_flang}
)
set_property(SOURCE FortranFrontend.cpp PROPERTY COMPILE_DEFINITIONS
             MPI_TIDY_FORTRAN=$<BOOL:${MPI_TIDY_FORTRAN}>)
target_compile_definitions(MPITidyFrontendFortran PRIVATE FLANG_LITTLE_ENDIAN=1)
# Optimising Flang's templates takes minutes, and gains nothing.
set_source_files_properties(
  Kinds.cpp Parser.cpp Reader.cpp StatementReader.cpp Translate.cpp
  PROPERTIES COMPILE_OPTIONS -O1
)
target_link_libraries(MPITidyFrontendFortran PUBLIC ${FLANG_LIBRARIES})
