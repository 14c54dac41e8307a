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
  VerifierTest.cpp
)
set_target_properties(MPITidyUnitTests PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(MPITidyUnitTests PRIVATE
  MPITidyEngine GTest::gtest_main ${CLANG_LIBRARY} ${LLVM_LIBRARY})
add_test(NAME Unit COMMAND MPITidyUnitTests)

# The model's tests parse each mpi.h with Clang.
foreach(mpi mpich openmpi)
  execute_process(COMMAND ${MPICC_${mpi}} -show OUTPUT_VARIABLE shown)
  string(REGEX MATCHALL " -I[^ \n]+" includes "${shown}")
  string(JOIN "" flags -resource-dir=${CLANG_RESOURCE_DIR} ${includes})
  string(TOUPPER ${mpi} name)
  set_property(SOURCE ModelTest.cpp APPEND PROPERTY
               COMPILE_DEFINITIONS ${name}_FLAGS="${flags}")
endforeach()
