//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes MPI's Fortran bindings, as the model has them, into a folder.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Model/FortranBinding.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace mpitidy::fortran;

int main(int Argc, char **Argv) {
  const ExitOnError Check("write-bindings: ");
  if (Argc != 2)
    Check(createStringError("name one folder"));
  for (const Binding B :
       {Binding::Header, Binding::Module, Binding::Module2008})
    Check(writeToOutput((Twine(Argv[1]) + "/" + bindingName(B) +
                         (B == Binding::Header ? "" : ".f90"))
                            .str(),
                        [B](raw_ostream &OS) {
                          writeBinding(B, OS);
                          return Error::success();
                        }));
}
