//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The base of all checks, which decides what is certain enough to report.
///
/// A check proposes a finding when it sees a fault on some path, and passes a
/// site when it sees the same thing go well. A fault is reported if its site
/// never passes, or if its path is plausible in its own right.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_CHECKS_CHECK_H
#define MPI_TIDY_CHECKS_CHECK_H

#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Report/Finding.h"
#include "mpi-tidy/Semantics/Observer.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace mpitidy {

struct CheckSetup {
  llvm::StringRef Name;
  Context &Ctx;
  const CheckOptions &Options;
};

/// "1 rank" or "2 ranks".
std::string plural(int64_t Count, llvm::StringRef Noun);

/// A check lives for one run.
class Check : public Observer {
public:
  explicit Check(const CheckSetup &Setup)
      : Ctx(Setup.Ctx), Options(Setup.Options), Name(Setup.Name) {}

  /// \p IsComplete tells whether the run covered all paths.
  void finish(bool IsComplete, Report &Findings);

protected:
  /// Lets the check propose what takes several paths to see.
  virtual void conclude() {}

  Finding finding(ir::LocationId Loc, std::string Text, Mistake About) const;
  void propose(SiteId Site, bool IsPlausible, Finding F);
  /// The same, but the paths that share \p Scene may together show that the
  /// fault does not rest on some of their decisions.
  void propose(SiteId Site, uint32_t Scene, Story Path, Finding F);
  void pass(SiteId Site) { Passed.insert(Site); }
  /// Says that the verdict on \p Site is the same on paths that the run missed.
  void generalize(SiteId Site) { Invariant.insert(Site); }
  /// Proposes \p Fault, or passes the site if there is none. A call that a
  /// callee guards passes as well, since this caller may never reach it.
  void proposeOrPass(SiteId Site, const State &S, std::optional<Finding> Fault,
                     uint32_t Since = 0, llvm::ArrayRef<Integer> Related = {});

  /// Whether a scope that ends now is one of main, and MPI may have been
  /// finalized by then.
  bool endsWithProgram(const State &S) const;

  /// "with 3 ranks, " if the run assumes a size, else nothing.
  std::string ranksPrefix() const;
  /// The name in quotes, or \p Otherwise if there is none.
  static std::string quote(llvm::StringRef Name, llvm::StringRef Otherwise);
  Spelling spelling(const RoutineCall &Call, role::Kind Role) const;
  /// The request argument of a call, or of the one that created \p Op.
  Spelling requestSpelling(const RoutineCall &Call) const;
  Spelling requestSpelling(const Operation &Op) const;
  /// "element 2 of 'counts'", counted as the program's language does.
  std::string element(int64_t Index, llvm::StringRef Array) const;
  /// "'reqs'" or "element 2 of 'reqs'".
  std::string describe(const RoutineCall &Call, const RequestSlot &Slot) const;
  /// The count and offset that select the handles of \p Call.
  static llvm::SmallVector<Integer, 2> selectors(const RoutineCall &Call);
  /// Adds a note where the memory of a region is declared or allocated.
  void noteStorage(Finding &F, RegionId Id) const;
  static llvm::StringRef describeLoss(LossCause Cause);

  Context &Ctx;
  const CheckOptions &Options;

private:
  struct Candidate {
    SiteId Site;
    bool IsPlausible;
    Finding Found;
  };

  struct Doubt {
    SiteId Site;
    Story Path;
    Finding Found;
  };

  void resolveDoubts();

  llvm::StringRef Name;
  std::vector<Candidate> Candidates;
  std::map<uint32_t, std::vector<Doubt>> Doubts;
  llvm::DenseSet<SiteId> Passed, Invariant;
};

/// The base of the checks that report lost operations. The site of a loss is
/// the start of the operation, which passes if some path settles it.
class LossCheck : public Check {
public:
  using Check::Check;

  void requestSettled(const Operation &Op) override { pass(Op.Created); }
  void requestMergedAway(const Operation &Op) override {
    MergedAway.insert(Op.Created);
  }
  void unknownRequestSettled() override { SettlesUnknown = true; }

protected:
  void conclude() override;

private:
  llvm::DenseSet<SiteId> MergedAway;
  bool SettlesUnknown = false;
};

} // namespace mpitidy

#endif // MPI_TIDY_CHECKS_CHECK_H
