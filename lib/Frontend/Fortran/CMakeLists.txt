mpi_tidy_layer(Frontend/Fortran CLANG
  USES IR
  SOURCES
  Calls.cpp
  Expressions.cpp
  Intrinsics.cpp
  Kinds.cpp
  Parser.cpp
  Reader.cpp
  Routines.cpp
  Statements.cpp
  Storage.cpp
  Symbols.cpp
  Translate.cpp
  Unit.cpp
)
target_compile_definitions(MPITidyFrontendFortran PRIVATE FLANG_LITTLE_ENDIAN=1)
# Optimising Flang's templates takes minutes, and gains nothing.
set_source_files_properties(Kinds.cpp Parser.cpp Reader.cpp Translate.cpp
                            PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(MPITidyFrontendFortran PUBLIC ${FLANG_LIBRARIES})
