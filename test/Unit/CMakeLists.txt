find_package(GTest QUIET)
mpi_tidy_require(GTest_FOUND "GoogleTest" libgtest-dev)

add_executable(MPITidyUnitTests
  ControlFlowTest.cpp
  DriverTest.cpp
  EncodingTest.cpp
  IntegerTest.cpp
  LayoutTest.cpp
  MemoryTest.cpp
  ModelTest.cpp
  ProjectNamesTest.cpp
  PropertiesTest.cpp
  RevisionTest.cpp
  ValuesTest.cpp
  VerifierTest.cpp
)
set_target_properties(MPITidyUnitTests PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(MPITidyUnitTests PRIVATE
  MPITidyEngine MPITidyFrontendClang GTest::gtest_main ${CLANG_LIBRARY} ${LLVM_LIBRARY})
add_test(NAME Unit COMMAND MPITidyUnitTests)

# The model's tests parse each installed mpi.h with Clang.
set(headers "")
list(REMOVE_ITEM suites own)
foreach(mpi IN LISTS suites)
  list(JOIN MPI_INCLUDES_${mpi} " -I" includes)
  string(APPEND headers "\"-resource-dir=${CLANG_RESOURCE_DIR} -I${includes}\",")
endforeach()
set_property(SOURCE ModelTest.cpp PROPERTY COMPILE_DEFINITIONS HEADER_FLAGS=${headers})
