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

#include "Header.h"
#include "mpi-tidy/Model/FortranBinding.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace mpitidy::fortran;

int main(int Argc, char **Argv) {
  const ExitOnError Check("write-bindings: ");
  if (Argc != 2)
    Check(createStringError("name one folder"));
  auto Write = [&](const Twine &Name, function_ref<void(raw_ostream &)> Print) {
    Check(writeToOutput((Twine(Argv[1]) + "/" + Name).str(),
                        [&](raw_ostream &OS) {
                          Print(OS);
                          return Error::success();
                        }));
  };
  Write("mpi/mpi.h", mpitidy::writeHeader);
  for (const Binding B :
       {Binding::Header, Binding::Module, Binding::Module2008})
    Write("fortran/" + bindingName(B) + (B == Binding::Header ? "" : ".f90"),
          [B](raw_ostream &OS) { writeBinding(B, OS); });
}
