//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CompilerFlags.h"
#include "mpi-tidy/Frontend/Flags.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace mpitidy;
using fortran::Source;
using Names = std::initializer_list<StringRef>;

/// Stands for lines of any length.
static constexpr int NoColumnLimit = 1000000;

bool fortran::isFixedForm(StringRef File) {
  return hasExtension(File, {".f", ".for", ".ftn", ".f77", ".fpp"});
}

/// Joins each flag to a value that is a word of its own.
static std::vector<std::string> joinValues(ArrayRef<std::string> Words) {
  std::vector<std::string> Flags;
  for (const StringRef Word : Words.drop_front()) {
    const StringRef Previous = Flags.empty() ? "" : StringRef(Flags.back());
    const bool IsValue =
        is_contained({"-I", "-D", "-U", "-isystem", "-f", "-s", "-N", "-e",
                      "-real-size", "-integer-size", "-double-size"},
                     Previous) ||
        (is_contained({"-extend-source", "-extend_source"}, Previous) &&
         all_of(Word, isDigit));
    if (IsValue)
      Flags.back() += Word;
    else if (Word.starts_with("-WF,") || Word.starts_with("-Wp,"))
      for (const StringRef Passed : split(Word.drop_front(4), ','))
        Flags.emplace_back(Passed);
    else
      Flags.emplace_back(Word);
  }
  return Flags;
}

/// The number that follows one of \p Prefixes in \p Flag.
static std::optional<int> numberAfter(StringRef Flag, Names Prefixes) {
  int Number = 0;
  for (const StringRef Prefix : Prefixes)
    if (Flag.starts_with(Prefix) &&
        !Flag.drop_front(Prefix.size()).ltrim("-=").getAsInteger(10, Number))
      return Number;
  return std::nullopt;
}

static void applyForm(StringRef Flag, Source &S) {
  auto IsAny = [&](Names Any) { return is_contained(Any, Flag); };
  if (IsAny({"-ffixed-form", "-fixed", "-FI", "-nofree", "-Mfixed", "-Mnofree",
             "-Mnofreeform", "-ffixed"}) ||
      Flag.starts_with("-qfixed"))
    S.IsFixedForm = true;
  else if (IsAny({"-ffree-form", "-free", "-FR", "-nofixed", "-Mfree",
                  "-Mfreeform", "-ffree"}) ||
           Flag.starts_with("-qfree"))
    S.IsFixedForm = false;

  if (IsAny({"-extend-source", "-extend_source", "-132", "-Mextend"}))
    S.FixedColumns = 132;
  else if (IsAny({"-ffixed-line-length-none", "-ffixed-line-length=none"}))
    S.FixedColumns = NoColumnLimit;
  else if (const std::optional<int> Columns =
               numberAfter(Flag, {"-ffixed-line-length", "-extend-source",
                                  "-extend_source", "-N", "-qfixed"}))
    S.FixedColumns = *Columns ? *Columns : NoColumnLimit;
}

static void applyKinds(StringRef Flag, bool &FixesDouble, Source &S) {
  auto IsAny = [&](Names Any) { return is_contained(Any, Flag); };
  auto Set = [&](int &Size, Names InBytes, Names InBits) {
    const int Given = numberAfter(Flag, InBytes)
                          .value_or(numberAfter(Flag, InBits).value_or(0) / 8);
    if (is_contained({2, 4, 8, 16}, Given))
      Size = Given;
  };
  Set(S.IntegerSize,
      {"-i", "-fdefault-integer", "-finteger-4-integer", "-qintsize"},
      {"-integer-size", "-sinteger", "-sdefault"});
  Set(S.RealSize,
      {"-r", "-Mr", "-fdefault-real", "-freal-4-real", "-qrealsize"},
      {"-real-size", "-sreal", "-sdefault"});
  Set(S.DoubleSize, {"-fdefault-double"}, {"-double-size"});
  FixesDouble |= Flag == "-fdefault-double-8";
  if (Flag == "-autodouble")
    S.RealSize = 8;
  if (IsAny({"-fdefault-real-8", "-qrealsize=8"}) && !FixesDouble)
    S.DoubleSize = 16;
}

/// A wrapper or an unknown compiler is taken for gfortran.
static void predefineMacros(StringRef Compiler, Source &S) {
  auto Define = [&](Names Definitions) {
    for (const StringRef Each : Definitions)
      S.Macros.emplace_back(Each.split('=').first, Each.split('=').second);
  };
  const StringRef Name = sys::path::filename(Compiler);
  if (Name.contains("ifort"))
    Define({"__INTEL_COMPILER=2021"});
  else if (Name.contains("ifx"))
    Define({"__INTEL_COMPILER=20250000", "__INTEL_LLVM_COMPILER=20250000"});
  else if (Name.starts_with("nvfortran") || Name.starts_with("pgf"))
    Define({"__NVCOMPILER=1", "__PGI=1"});
  else if (Name == "ftn" || Name == "crayftn")
    Define({"_CRAYFTN=1"});
  else if (Name.contains("xlf"))
    Define({"__ibmxl__=1"});
  else if (Name.contains("flang"))
    Define({"__flang__=1", "__flang_major__=22"});
  else
    Define({"__GFORTRAN__=1", "__GNUC__=12", "__GNUC_MINOR__=2",
            "__GNUC_PATCHLEVEL__=0"});

  const Triple Host(sys::getDefaultTargetTriple());
  if (Host.isOSLinux())
    Define({"__linux__=1", "__unix__=1"});
  if (Host.getArch() == Triple::x86_64)
    Define({"__x86_64__=1"});
  if (S.UsesOpenMP)
    Define({"_OPENMP=201511"});
}

Source fortran::describeSource(const CompileCommand &Command) {
  Source S{Command.Filename, Command.Directory, isFixedForm(Command.Filename)};
  S.UsesOpenMP = enablesOpenMP(Command.CommandLine);
  predefineMacros(Command.CommandLine.front(), S);
  bool FixesDouble = false;
  for (StringRef Flag : joinValues(Command.CommandLine)) {
    if (Flag.consume_front("-I") || Flag.consume_front("-isystem")) {
      S.IncludeFolders.push_back(absolutePath(Flag, Command.Directory));
    } else if (Flag.consume_front("-U")) {
      S.Macros.emplace_back(Flag, std::nullopt);
    } else if (Flag.consume_front("-D")) {
      const auto [Name, Text] = Flag.split('=');
      S.Macros.emplace_back(Name, Flag.contains('=') ? Text : "1");
    } else {
      applyForm(Flag, S);
      applyKinds(Flag, FixesDouble, S);
      S.AllowsBackslashes |= Flag == "-fbackslash";
      S.SavesLocals |= is_contained(
          {"-fno-automatic", "-save", "-Msave", "-ev", "-qsave"}, Flag);
    }
  }
  return S;
}
