//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Syntax.h"
#include "mpi-tidy/Support/Files.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::julia;

const Node &Node::operator[](size_t Index) const {
  static const Node None;
  return Index < Kids.size() ? Kids[Index] : None;
}

StringRef Node::spelling() const {
  return File ? StringRef(File->Text).slice(Begin, End) : "";
}

void Node::walk(function_ref<bool(const Node &)> Visit) const {
  if (Visit(*this))
    for (const Node &Kid : Kids)
      Kid.walk(Visit);
}

const std::string &julia::juliaProgram() {
  static const std::string Path = findInstalled("julia").value_or("");
  return Path;
}

static bool read(const json::Value &Given, const SourceFile &File, Node &N) {
  static constexpr size_t FirstKid = 4;
  const json::Array *Parts = Given.getAsArray();
  if (!Parts || Parts->size() < FirstKid)
    return false;
  N.Kind = (*Parts)[0].getAsString().value_or("");
  N.Begin = std::min<size_t>((*Parts)[1].getAsInteger().value_or(0),
                             File.Text.size());
  N.End = (*Parts)[2].getAsInteger().value_or(0);
  N.Text = (*Parts)[3].getAsString().value_or("");
  N.File = &File;
  N.Kids.resize(Parts->size() - FirstKid);
  return all_of_zip(drop_begin(*Parts, FirstKid), N.Kids,
                    [&](const json::Value &Part, Node &Kid) {
                      return read(Part, File, Kid);
                    });
}

Error Parser::run() {
  // For standard input, output and error.
  std::array<SmallString<128>, 3> Paths;
  std::array<FileRemover, 3> Removers;
  for (auto [Path, Remover] : zip(Paths, Removers)) {
    if (const std::error_code Problem =
            sys::fs::createTemporaryFile("mpi-tidy", "txt", Path))
      return createStringError(
          "cannot write a temporary file: " + Problem.message() +
          "; set TMPDIR to another folder");
    Remover.setFile(Path);
  }
  std::string Sources;
  for (const SourceFile *File : Pending)
    Sources += utostr(File->Text.size()) + "\n" + File->Text;
  if (Error Problem = replaceFile(Paths[0], Sources))
    return Problem;
  const int Status = sys::ExecuteAndWait(
      juliaProgram(),
      {juliaProgram(), "--startup-file=no", "--history-file=no", "-O0",
       resourceFolder("julia/parse.jl")},
      std::nullopt, {Paths[0].str(), Paths[1].str(), Paths[2].str()});
  const auto Output = MemoryBuffer::getFile(Paths[Status ? 2 : 1]);
  auto [First, Rest] = (Output ? (*Output)->getBuffer() : "").split('\n');
  if (Status)
    return createStringError("'" + juliaProgram() + "' failed: " + First);
  if (Base.empty())
    for (const StringRef Name : split(First, ' '))
      Base.insert(Name);
  for (SourceFile *File : std::exchange(Pending, {})) {
    std::tie(First, Rest) = Rest.split('\n');
    const std::optional<json::Value> Tree =
        expectedToStdOptional(json::parse(First));
    if (!Tree || !read(*Tree, *File, File->Tree))
      return createStringError("'" + juliaProgram() +
                               "' printed no syntax tree");
  }
  return Error::success();
}

void Parser::expect(StringRef Path, StringRef Text) {
  const std::scoped_lock Lock(Mutex);
  if (auto [It, IsNew] = Files.try_emplace(Path.str()); IsNew) {
    It->second = {Path.str(), Text.str()};
    Pending.push_back(&It->second);
  }
}

Expected<const SourceFile &> Parser::parse(StringRef Path, StringRef Text) {
  expect(Path, Text);
  const std::scoped_lock Lock(Mutex);
  if (Failure.empty() && !Pending.empty())
    if (Error Problem = run())
      Failure = toString(std::move(Problem));
  if (!Failure.empty())
    return createStringError(Failure);
  return Files.at(Path.str());
}
