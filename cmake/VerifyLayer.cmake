# Fails if one of FILES includes a header of a layer that is not in ALLOWED, or
# one of Clang's or Flang's unless CLANG is set.
cmake_minimum_required(VERSION 3.20)

foreach(file IN LISTS FILES)
  file(STRINGS ${file} lines REGEX "^#include ")
  foreach(line IN LISTS lines)
    if(line MATCHES "mpi-tidy/(.+)/" AND CMAKE_MATCH_1 IN_LIST ALLOWED)
      continue()
    endif()
    if(line MATCHES "[<\"](mpi-tidy|\\.\\.)/" OR
       (NOT CLANG AND line MATCHES "[<\"](clang|clang-tidy|flang)/"))
      message(SEND_ERROR "${file}: its layer may not ${line}")
    endif()
  endforeach()
endforeach()
