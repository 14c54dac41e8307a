//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CompilerFlags.h"
#include "mpi-tidy/Frontend/Flags.h"
#include "mpi-tidy/Support/Paths.h"
#include "clang/Driver/Types.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/TargetParser/X86TargetParser.h"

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
    "-fcf-protection", "-ffp-model", "-fp-model", "-fveclib",
    "-fstack-protector", "-fcoverage", "-ftrivial-auto-var-init",
    "-fzero-call-used-regs",
    // Offloading.
    "-fopenacc", "-fopenmp", "-fsycl", "-Xarch", "-Xopenmp-target", "-arch",
    "-foffload", "--offload", "--cuda-gpu-arch",
    // Other inputs and outputs of the compiler.
    "-fplugin", "-fmodules-ts", "-fmodule-mapper", "-fdeps", "-finput-charset",
    "-fexec-charset", "-specs", "--config", "-Wp,-M"};

/// Another machine's processor would be rejected. Only that of an x86 is kept,
/// since sources test its macros before they use its intrinsics.
static bool isForOtherMachine(const opt::Arg &A, const Triple &Target) {
  const opt::Option &O = A.getOption();
  if (O.matches(options::OPT_march_EQ))
    return !Target.isX86() ||
           (StringRef(A.getValue()) != "native" &&
            X86::parseArchX86(A.getValue(), Target.isArch64Bit()) ==
                X86::CK_None);
  if (O.matches(options::OPT_m_x86_Features_Group) ||
      O.matches(options::OPT_m32))
    return !Target.isX86();
  return !O.matches(options::OPT_pthread) &&
         (O.matches(options::OPT_m_Group) ||
          O.hasFlag(options::TargetSpecific) || O.getName().starts_with("m"));
}

/// Respells the flags of NVIDIA's and Cray's compilers that shape a parse.
static std::vector<std::string> respell(ArrayRef<std::string> CommandLine) {
  const bool IsNvcc =
      sys::path::filename(CommandLine.front()).starts_with("nvcc");
  std::vector<std::string> Words;
  for (size_t Index = 0; Index != CommandLine.size(); ++Index) {
    StringRef Word = CommandLine[Index];
    auto [Flag, Value] = Word.split('=');
    const bool IsForHost = Flag == "-Xcompiler" || Flag == "--compiler-options";
    const bool IsStandard = Flag == "-std" || Flag == "--std";
    if ((IsForHost || IsStandard) && Flag == Word &&
        Index + 1 != CommandLine.size())
      Value = CommandLine[++Index];
    if (IsForHost) {
      SmallVector<StringRef> Passed;
      SplitString(Value, Passed, ", \"");
      Words.insert(Words.end(), Passed.begin(), Passed.end());
    } else if (IsStandard || Flag == "-hstd" ||
               (Flag == "std" && CommandLine[Index - 1] == "-h")) {
      Words.push_back(("-std=" + Value).str());
    } else if (Word.starts_with("--c++") || Word.starts_with("-c++")) {
      if (Word.ltrim("-c+").size() == 2)
        Words.push_back(("-std=" + Word.ltrim('-')).str());
    } else if (IsNvcc && Flag == "-isystem" && Flag != Word) {
      Words.push_back((Flag + Value).str());
    } else if (Word != "-G") {
      // To Clang, -G takes a value.
      Words.emplace_back(Word);
    }
  }
  return Words;
}

static bool isIrrelevant(const opt::Arg &A, StringRef Spelling) {
  const opt::Option &O = A.getOption();
  // To Intel's compilers, -x names a processor.
  if (O.matches(options::OPT_x))
    return clang::driver::types::lookupTypeForTypeSpecifier(A.getValue()) ==
           clang::driver::types::TY_INVALID;
  return O.hasFlag(options::Unsupported) ||
         any_of(std::array{options::OPT_UNKNOWN, options::OPT_o, options::OPT_G,
                           options::OPT_K, options::OPT_g_Group,
                           options::OPT_M_Group, options::OPT_include_pch,
                           options::OPT__DASH_DASH,
                           options::OPT__serialize_diags},
                [&](options::ID ID) { return O.matches(ID); }) ||
         any_of(IrrelevantPrefixes,
                [&](StringRef Prefix) { return Spelling.starts_with(Prefix); });
}

/// CMake writes the map of C++20 modules only when it builds.
static bool isNeededResponseFile(StringRef Word) {
  return Word.starts_with("@") && !Word.ends_with(".modmap");
}

std::vector<std::string>
mpitidy::usableArguments(const clang::tooling::CompileCommand &Command) {
  const std::vector<std::string> Words = respell(Command.CommandLine);
  SmallVector<const char *> Raw;
  for (const std::string &Argument : drop_begin(Words))
    Raw.push_back(Argument.c_str());
  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  const opt::InputArgList Parsed = driver::getDriverOptTable().ParseArgs(
      Raw, MissingIndex, MissingCount, opt::Visibility(options::ClangOption));

  const Triple Target(
      Parsed.getLastArgValue(options::OPT_target, sys::getDefaultTargetTriple())
          .str());
  std::vector<std::string> Usable;
  if (enablesOpenMP(Words))
    Usable.emplace_back("-fopenmp");
  bool HasFile = false;
  bool IsPrecompiledHeader = false;
  for (const opt::Arg *A : Parsed) {
    const opt::Option &O = A->getOption();
    const StringRef Spelling = Raw[A->getIndex()];
    // Other inputs are other sources, or the values of unknown flags. A missing
    // response file stays, to be reported.
    if (O.matches(options::OPT_INPUT) && !isNeededResponseFile(Spelling)) {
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
    } else if (!isIrrelevant(*A, Spelling) && !isForOtherMachine(*A, Target)) {
      opt::ArgStringList Rendered;
      A->render(Parsed, Rendered);
      append_range(Usable, Rendered);
    }
  }
  if (!HasFile)
    Usable.push_back(Command.Filename);
  return Usable;
}
