//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-file-access: a file is used as its mode allows, and its split and
/// nonblocking accesses end in order. (MPI 4.1, "Opening a File", "Closing a
/// File" and "Split Collective Data Access Routines".)
///
//===----------------------------------------------------------------------===//

#include "ArgumentCheck.h"
#include "mpi-tidy/Model/Constants.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class FileAccess : public ArgumentCheck {
public:
  using ArgumentCheck::ArgumentCheck;

  void routineCalled(const RoutineCall &Call, const State &S) override;

private:
  std::optional<Finding> checkOpening(const RoutineCall &Call,
                                      const State &S) const;
  std::optional<Finding> checkMode(const RoutineCall &Call, role::Kind Role,
                                   const Handle &File) const;
  std::optional<Finding> checkOrder(const RoutineCall &Call, role::Kind Role,
                                    const Handle &File, const State &S) const;
};

} // namespace

std::optional<Finding> FileAccess::checkOpening(const RoutineCall &Call,
                                                const State &S) const {
  using namespace constant;
  const std::optional<int64_t> Mode = Call.constant(role::AccessMode, S);
  if (!Mode)
    return std::nullopt;
  StringRef Why;
  if (!has_single_bit(uint64_t(*Mode & (ReadOnly | WriteOnly | ReadWrite))))
    Why = "exactly one of MPI_MODE_RDONLY, MPI_MODE_WRONLY and MPI_MODE_RDWR "
          "is needed";
  else if (*Mode & ReadOnly && *Mode & (Create | Exclusive))
    Why = "MPI_MODE_RDONLY cannot go with MPI_MODE_CREATE or MPI_MODE_EXCL";
  else if (*Mode & ReadWrite && *Mode & Sequential)
    Why = "MPI_MODE_RDWR cannot go with MPI_MODE_SEQUENTIAL";
  else
    return std::nullopt;
  return blame(
      Call, role::AccessMode, Invalid,
      formatv("'{0}' is given an invalid mode: {1}", Call.Callee.Name, Why));
}

std::optional<Finding> FileAccess::checkMode(const RoutineCall &Call,
                                             role::Kind Role,
                                             const Handle &File) const {
  const Routine &R = Call.Callee;
  const int64_t Mode = File.Detail.value_or(0);
  StringRef Forbids;
  if (Mode & constant::WriteOnly && R.has(role::RecvBuffer))
    Forbids = "MPI_MODE_WRONLY";
  else if (Mode & constant::ReadOnly && R.has(property::WritesFile))
    Forbids = "MPI_MODE_RDONLY";
  else if (Mode & constant::Sequential && R.has(property::SeeksInFile))
    Forbids = "MPI_MODE_SEQUENTIAL";
  else
    return std::nullopt;
  const ir::LocationId Opened = Ctx.Sites.location(File.Created.At);
  Finding F = blame(Call, Role, Invalid,
                    formatv("'{0}' is called on {1}, which was opened with {2}",
                            R.Name, nameOf(Call, Role), Forbids));
  F.About = {Mistake::Storage, Opened};
  return F.note(Opened, "the file is opened here");
}

/// The name that both halves of a split collective begin with.
static StringRef stem(const Routine &R) {
  StringRef Name = R.Name;
  Name.consume_back("_c");
  return Name.rsplit('_').first;
}

std::optional<Finding> FileAccess::checkOrder(const RoutineCall &Call,
                                              role::Kind Role,
                                              const Handle &File,
                                              const State &S) const {
  const Routine &R = Call.Callee;
  const Routine *Begun = File.Split ? Ctx.Sites[File.Split].Callee : nullptr;
  auto Fail = [&](const char *Text, SiteId Cause) {
    Finding F =
        blame(Call, Role, Invalid,
              formatv(Text, R.Name, nameOf(Call, Role),
                      Cause ? StringRef(Ctx.Sites[Cause].Callee->Name) : ""));
    if (Cause)
      F.About = {Mistake::Request, Ctx.Sites.location(Cause)};
    return F.note(Ctx.Sites.location(Cause), "that access begins here");
  };
  if (R.Does == Effect::FileEnd && !Begun)
    return Fail(
        "'{0}' is called on {1}, where no split collective has begun{2}", 0);
  if (R.Does == Effect::FileEnd)
    return stem(R) == stem(*Begun)
               ? std::nullopt
               : std::optional(
                     Fail("'{0}' is called on {1} to end what '{2}' has begun",
                          File.Split));
  if (Begun && R.has(property::OverFile))
    return Fail("'{0}' is called on {1} before the end of '{2}'", File.Split);

  // These need the file to themselves.
  if (R.Does == Effect::OtherCollective &&
      (Role == role::FileRef || R.has(role::OldType) ||
       R.has(property::WritesFile)))
    for (const Operation &Op : S.Operations)
      if (Op.Is == Operation::Active && Op.File == File.Id)
        return Fail("'{0}' is called on {1} before '{2}' is complete",
                    Op.Created);
  return std::nullopt;
}

void FileAccess::routineCalled(const RoutineCall &Call, const State &S) {
  const Routine &R = Call.Callee;
  if (R.has(role::AccessMode))
    return judge(Call, 0, S, checkOpening(Call, S));
  const role::Kind Role = R.has(role::FileRef) ? role::FileRef : role::File;
  if (!R.has(Role))
    return;
  const Handle *File = S.handle(
      Role == role::File ? Call[Role] : Call.element(Role, 0, S, S.Known));
  std::optional<Finding> Fault;
  if (File && File->isLive()) {
    Fault = checkMode(Call, Role, *File);
    if (!Fault)
      Fault = checkOrder(Call, Role, *File, S);
  }
  judge(Call, 0, S, std::move(Fault));
}

std::unique_ptr<Check> mpitidy::createFileAccess(const CheckSetup &Setup) {
  return std::make_unique<FileAccess>(Setup);
}
