# The layers that do not include Clang's headers.
add_library(MPITidyAnalysis OBJECT
  Checks/Analysis.cpp
  Checks/ArgumentCheck.cpp
  Checks/BufferInFlight.cpp
  Checks/BufferSize.cpp
  Checks/BufferType.cpp
  Checks/Check.cpp
  Checks/CollectiveMismatch.cpp
  Checks/CountOverflow.cpp
  Checks/Deadlock.cpp
  Checks/Fingerprints.cpp
  Checks/HandleLeak.cpp
  Checks/HandleLifetime.cpp
  Checks/InitOrder.cpp
  Checks/InvalidArgument.cpp
  Checks/JobCheck.cpp
  Checks/MessageMismatch.cpp
  Checks/Options.cpp
  Checks/RankPairs.cpp
  Checks/ReduceScatterCounts.cpp
  Checks/RequestArrayBounds.cpp
  Checks/RequestDiscarded.cpp
  Checks/RequestMisuse.cpp
  Checks/RequestStaleCopy.cpp
  Checks/RequestUninitialized.cpp
  Checks/Results.cpp
  Checks/RmaEpoch.cpp
  Checks/RmaRace.cpp
  Checks/RmaStoreOutsideEpoch.cpp
  Checks/RmaWindow.cpp
  Checks/RootAnalysis.cpp
  Checks/SeparateModel.cpp
  Checks/UnreadRequests.cpp
  Checks/VectorCounts.cpp
  Dataflow/Dataflow.cpp
  Dataflow/Disjunction.cpp
  Dataflow/Loops.cpp
  Dataflow/Skim.cpp
  Domain/Algebra.cpp
  Domain/Contents.cpp
  Domain/Facts.cpp
  Domain/Joiner.cpp
  Domain/Layout.cpp
  Domain/Span.cpp
  IR/ControlFlow.cpp
  IR/Encoding.cpp
  IR/Linker.cpp
  IR/Printer.cpp
  IR/Writer.cpp
  Model/Constants.cpp
  Model/Datatypes.cpp
  Model/FortranBinding.cpp
  Model/Handles.cpp
  Model/Library.cpp
  Model/ProjectNames.cpp
  Model/Routines.cpp
  Ranks/Collectives.cpp
  Ranks/Control.cpp
  Ranks/Job.cpp
  Ranks/Messages.cpp
  Ranks/OneSided.cpp
  Ranks/Races.cpp
  Ranks/Routines.cpp
  Ranks/Stalls.cpp
  Ranks/Teams.cpp
  Ranks/Transfers.cpp
  Report/Finding.cpp
  Semantics/Arithmetic.cpp
  Semantics/Branches.cpp
  Semantics/Buffers.cpp
  Semantics/Calls.cpp
  Semantics/Claims.cpp
  Semantics/Context.cpp
  Semantics/Datatypes.cpp
  Semantics/Decisions.cpp
  Semantics/Epochs.cpp
  Semantics/Handles.cpp
  Semantics/Interpreter.cpp
  Semantics/Join.cpp
  Semantics/Primitives.cpp
  Semantics/Program.cpp
  Semantics/Reachability.cpp
  Semantics/Requests.cpp
  Semantics/Routines.cpp
  Semantics/State.cpp
  Semantics/Windows.cpp
)

add_library(MPITidyModule OBJECT
  Frontend/Algorithms.cpp
  Frontend/Arguments.cpp
  Frontend/CallGraph.cpp
  Frontend/Calls.cpp
  Frontend/Emit.cpp
  Frontend/Exceptions.cpp
  Frontend/Expressions.cpp
  Frontend/Frontend.cpp
  Frontend/Holders.cpp
  Frontend/ModuleBuilder.cpp
  Frontend/Objects.cpp
  Frontend/OpenMP.cpp
  Frontend/SmartPointers.cpp
  Frontend/Spelling.cpp
  Frontend/Statements.cpp
  Frontend/Types.cpp
  Frontend/Vectors.cpp
  Tidy/Module.cpp
)

# The plugin takes Clang and LLVM from the clang-tidy that loads it.
add_library(MPITidy MODULE Tidy/VersionGuard.cpp)
target_link_libraries(MPITidy PRIVATE MPITidyAnalysis MPITidyModule)

# A distant version of clang-tidy lacks some symbols, and goes on without a
# plugin that needs them. With weak references it gets as far as the guard.
include(CheckLinkerFlag)
set(weak_references -fuse-ld=gold LINKER:--weak-unresolved-symbols)
check_linker_flag(CXX "${weak_references}" HAVE_WEAK_UNRESOLVED_SYMBOLS)
if(HAVE_WEAK_UNRESOLVED_SYMBOLS)
  target_link_options(MPITidy PRIVATE ${weak_references})
endif()

if(MPI_TIDY_FORTRAN)
  add_library(MPITidyFortran OBJECT
    Fortran/Calls.cpp
    Fortran/Expressions.cpp
    Fortran/Intrinsics.cpp
    Fortran/Kinds.cpp
    Fortran/Parser.cpp
    Fortran/Reader.cpp
    Fortran/Routines.cpp
    Fortran/Statements.cpp
    Fortran/Storage.cpp
    Fortran/Symbols.cpp
    Fortran/Translate.cpp
    Fortran/Unit.cpp
  )
  target_compile_definitions(MPITidyFortran PRIVATE FLANG_LITTLE_ENDIAN=1)
  # Optimising Flang's templates takes minutes, and gains nothing.
  set_source_files_properties(
    Fortran/Kinds.cpp Fortran/Parser.cpp Fortran/Reader.cpp Fortran/Translate.cpp
    PROPERTIES COMPILE_OPTIONS -O0)
  target_link_libraries(MPITidyFortran PUBLIC ${FLANG_LIBRARIES})
endif()
