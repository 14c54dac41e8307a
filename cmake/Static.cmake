# Links the programs so that they need no shared library, not even the C library.

file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a
                   ${LLVM_LIBRARY_DIR}/libLLVM[A-Z]*.a)
set(CLANG_LIBRARY "")
set(LLVM_LIBRARY ${archives} z zstd
  -static --ld-path=${LLVM_TOOLS_DIR}/ld.lld -Wl,--gc-sections
  # Debian's LLVM refers to Z3, for a part of Clang's analyzer that never runs here.
  -Wl,--wrap=_ZN4llvm14CreateZ3SolverEv
  -Wl,--defsym=__wrap__ZN4llvm14CreateZ3SolverEv=abort
  -Wl,--defsym=Z3_model_to_string=abort)

# Their licences ask that these go with the code that is linked in.
foreach(package libc6 libgcc-s1 libzstd1 zlib1g libllvm${MPI_TIDY_LLVM_VERSION})
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION share/doc/mpi-tidy/licences RENAME ${package})
endforeach()
install(FILES /usr/share/common-licenses/LGPL-2.1
        DESTINATION share/doc/mpi-tidy/licences)
