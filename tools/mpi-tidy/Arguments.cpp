//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Arguments.h"
#include "mpi-tidy/Support/Paths.h"
#include "clang/Driver/Types.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Option/ArgList.h"

#if LLVM_VERSION_MAJOR >= 22
#include "clang/Options/Options.h"
namespace driver = clang;
#else
#include "clang/Driver/Options.h"
namespace driver = clang::driver;
#endif
namespace options = driver::options;

using namespace llvm;
using namespace mpitidy;

/// Flags that do not matter to the host's MPI calls, and that Clang may reject
/// or act on.
static constexpr StringLiteral IrrelevantPrefixes[] = {
    // Diagnostics.
    "-Werror", "-Wfatal-errors", "-pedantic-errors", "-fdiagnostics",
    "-fcolor-diagnostics",
    // Code generation.
    "-flto", "-fprofile", "-fsanitize", "-ffp-contract", "-fexcess-precision",
    "-fcf-protection", "-mtune", "-mfpmath", "-mtls-dialect",
    // Offloading.
    "-fopenacc", "-fopenmp-targets", "-foffload", "--offload",
    "--cuda-gpu-arch",
    // Other inputs and outputs of the compiler.
    "-fplugin", "-fmodules-ts", "-fmodule-mapper", "-fdeps", "-finput-charset",
    "-fexec-charset", "-specs", "--config", "-Wp,-M"};

static bool isIrrelevant(const opt::Arg &A, StringRef Spelling) {
  const opt::Option &O = A.getOption();
  // To Intel's compilers, -x names a processor.
  if (O.matches(options::OPT_x))
    return clang::driver::types::lookupTypeForTypeSpecifier(A.getValue()) ==
           clang::driver::types::TY_INVALID;
  return O.hasFlag(options::Unsupported) ||
         any_of(std::array{options::OPT_UNKNOWN, options::OPT_o,
                           options::OPT_g_Group, options::OPT_M_Group,
                           options::OPT_include_pch, options::OPT__DASH_DASH,
                           options::OPT__serialize_diags},
                [&](options::ID ID) { return O.matches(ID); }) ||
         any_of(IrrelevantPrefixes,
                [&](StringRef Prefix) { return Spelling.starts_with(Prefix); });
}

std::vector<std::string>
mpitidy::usableArguments(const clang::tooling::CompileCommand &Command) {
  SmallVector<const char *> Raw;
  for (const std::string &Argument : drop_begin(Command.CommandLine))
    Raw.push_back(Argument.c_str());
  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  const opt::InputArgList Parsed = driver::getDriverOptTable().ParseArgs(
      Raw, MissingIndex, MissingCount, opt::Visibility(options::ClangOption));

  std::vector<std::string> Usable;
  bool HasFile = false;
  bool IsPrecompiledHeader = false;
  for (const opt::Arg *A : Parsed) {
    const opt::Option &O = A->getOption();
    const StringRef Spelling = Raw[A->getIndex()];
    // Other inputs are other sources, or the values of unknown flags. A missing
    // response file stays, to be reported.
    if (O.matches(options::OPT_INPUT) && !Spelling.starts_with("@")) {
      if (absolutePath(Spelling, Command.Directory) == Command.Filename &&
          !std::exchange(HasFile, true))
        Usable.push_back(Command.Filename);
      continue;
    }
    // A header that another compiler precompiled is read from its source.
    if (O.matches(options::OPT_Xclang)) {
      const bool IsFlag = StringRef(A->getValue()) == "-include-pch";
      if (std::exchange(IsPrecompiledHeader, IsFlag) || IsFlag)
        continue;
    }
    if (O.matches(options::OPT_include)) {
      Usable.insert(Usable.end(),
                    {"-Xclang", "-include", "-Xclang", A->getValue()});
    } else if (!isIrrelevant(*A, Spelling)) {
      opt::ArgStringList Rendered;
      A->render(Parsed, Rendered);
      append_range(Usable, Rendered);
    }
  }
  if (!HasFile)
    Usable.push_back(Command.Filename);
  return Usable;
}
