//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The command line. A flag that clang-tidy has keeps its spelling and meaning.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_TOOLS_MPI_TIDY_FLAGS_H
#define MPI_TIDY_TOOLS_MPI_TIDY_FLAGS_H

#include "mpi-tidy/Driver/Driver.h"
#include "llvm/Support/CommandLine.h"

namespace mpitidy {

struct Flags {
  template <typename T> using Option = llvm::cl::opt<T>;
  using List = llvm::cl::list<std::string>;
  using Help = llvm::cl::desc;
  using Takes = llvm::cl::value_desc;

  llvm::cl::OptionCategory Category{"mpi-tidy options"};
  llvm::cl::cat Ours{Category};

  List Paths{llvm::cl::Positional, Help("[FILE or FOLDER...] [-- FLAGS]"),
             Ours};
  Option<std::string> BuildPath{"p", Takes("folder"),
                                Help("Where compile_commands.json is"), Ours};
  Option<unsigned> Threads{"j", Takes("number"), llvm::cl::Prefix,
                           Help("How many threads to use (default: all cores)"),
                           Ours};
  Option<bool> OnlyMPI{
      "only-mpi", Help("Do not parse sources that never mention MPI"), Ours};
  Option<bool> WholeProgram{
      "whole-program", llvm::cl::init(true),
      Help("Follow calls into the build's other files (default: true)"), Ours};
  Option<std::string> CacheDir{
      "cache-dir", Takes("folder"),
      Help("Where to keep results (default: beside the database)"), Ours};
  Option<bool> NoCache{"no-cache",
                       Help("Neither read nor write cached results"), Ours};
  List ExtraArgs{"extra-arg", Takes("flag"),
                 Help("A flag to append to each compile command"), Ours};
  List ExtraArgsBefore{"extra-arg-before", Takes("flag"),
                       Help("A flag to prepend to each compile command"), Ours};

  Option<std::string> Checks{
      "checks", Takes("globs"),
      Help("Checks to turn on, or with '-' off, after those in .clang-tidy"),
      Ours};
  Option<std::string> Config{"config", Takes("yaml"),
                             Help("Settings to use in place of .clang-tidy"),
                             Ours};
  Option<std::string> ConfigFile{"config-file", Takes("file"),
                                 Help("A file to use in place of .clang-tidy"),
                                 Ours};
  Option<std::string> HeaderFilter{
      "header-filter", Takes("regex"),
      Help("The headers to report in (default: all but the system's)"), Ours};
  Option<std::string> WarningsAsErrors{"warnings-as-errors", Takes("globs"),
                                       Help("Checks to report as errors"),
                                       Ours};
  Option<std::string> Ranks{"ranks", Takes("n[,n...]"),
                            Help("The job sizes to assume"), Ours};

  Option<Format> Output{
      "format", Help("How to print findings"),
      llvm::cl::values(
          clEnumValN(Format::Text, "text", "As clang-tidy does (default)"),
          clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
          clEnumValN(Format::GitHub, "github", "GitHub annotations")),
      Ours};
  Option<bool> UseColor{
      "use-color", Help("Colour the findings (default: on a terminal)"), Ours};
  Option<bool> Quiet{"quiet", Help("Print no progress and no summary"), Ours};
  Option<bool> ListGaps{
      "list-gaps", Help("List each place that was not checked, and why"), Ours};
  Option<std::string> FailOnGaps{
      "fail-on-gaps", Takes("kind[,kind...]"), llvm::cl::ValueOptional,
      Help("Exit with status 2 if something was not checked"), Ours};
  Option<bool> Fix{"fix", Help("Apply the suggested fixes"), Ours};
  Option<std::string> ExportFixes{"export-fixes", Takes("file"),
                                  Help("Write findings and fixes as YAML"),
                                  Ours};
  Option<std::string> BaselinePath{
      "baseline", Takes("file"), Help("Hide the findings that this file lists"),
      Ours};
  Option<std::string> WriteBaseline{
      "write-baseline", Takes("file"),
      Help("List the findings in this file instead of printing them"), Ours};

  Option<bool> Stdio{
      "stdio",
      Help("After 'server': be a language server on standard input and output"),
      Ours};
  Option<bool> ListChecks{"list-checks", Help("List the checks that are on"),
                          Ours};
  Option<std::string> Explain{"explain", Takes("check"),
                              Help("Print the manual's page for a check"),
                              Ours};
  Option<bool> Stats{"stats", Help("Count what was analysed, and what was not"),
                     Ours};
  Option<std::string> Trace{
      "trace", Takes("function"),
      Help("Print the states along the paths of a function"), Ours};
  Option<bool> DumpIR{"dump-ir", Help("Print the intermediate representation"),
                      Ours};
};

} // namespace mpitidy

#endif // MPI_TIDY_TOOLS_MPI_TIDY_FLAGS_H
