# They are always compiled, so that they do not decay.
foreach(format Baseline Cache IR)
  add_library(${format}Harness OBJECT ${format}Fuzzer.cpp)
  target_include_directories(${format}Harness PRIVATE
                             ${PROJECT_SOURCE_DIR}/lib/Driver)
  if(MPI_TIDY_FUZZERS)
    add_executable(${format}Fuzzer)
    set_target_properties(${format}Fuzzer PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    # libFuzzer would put its libraries in front of a shared runtime.
    target_link_options(${format}Fuzzer PRIVATE -fsanitize=fuzzer -static-libsan)
    target_link_libraries(${format}Fuzzer PRIVATE ${format}Harness
      MPITidyDriver
      ${CLANG_TIDY_LIBRARY} ${CLANG_LIBRARY} ${LLVM_LIBRARY})
  endif()
endforeach()
