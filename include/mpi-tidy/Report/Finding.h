//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Findings as plain data, and the rule that one mistake gives one warning.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_REPORT_FINDING_H
#define MPI_TIDY_REPORT_FINDING_H

#include "mpi-tidy/IR/IR.h"
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace mpitidy {

struct Message {
  ir::LocationId Loc = 0;
  std::string Text;
};

struct Fix {
  ir::Excerpt Old;
  std::string New;
  /// Whether it gives the call at the warning another datatype, which its peers
  /// would have to share.
  bool ChangesDatatype = false;
};

/// Tells findings about the same mistake from findings about another.
struct Mistake {
  enum Kind : uint8_t {
    /// The place is where the operation starts, or the handle is created.
    Request,
    /// The place is where the variable or array comes to be.
    Storage,
    /// The place is that of the faulty call or store.
    Statement,
  };

  /// The specificity of a finding that gives way to any other.
  static constexpr int Unimportant = -10;

  bool operator<(const Mistake &M) const {
    return std::tie(Tag, Place) < std::tie(M.Tag, M.Place);
  }

  bool operator==(const Mistake &M) const {
    return Tag == M.Tag && Place == M.Place;
  }

  Kind Tag = Statement;
  ir::LocationId Place = 0;
};

struct Finding {
  Finding &note(ir::LocationId Loc, std::string Text) {
    if (Loc)
      Notes.push_back({Loc, std::move(Text)});
    return *this;
  }

  llvm::StringRef Check;
  Message Warning;
  Mistake About;
  /// Among findings about one mistake, the first of the most specific is kept.
  int Specificity = 0;
  std::vector<Message> Notes;
  std::vector<Fix> Fixes;
  /// For a fault among several ranks, the calls that take part. It is left out
  /// if a fault in one process concerns one of them, which is then its cause.
  std::vector<ir::LocationId> Involves;
  bool CanBeCause = true;
  /// Whether it stands even so, since its cause lies elsewhere.
  bool HasOwnCause = false;
  /// If the fault is that no unit uses a declaration, where that is.
  ir::LocationId Declaration = 0;
  /// Where earlier releases put the warning. A NOLINT or a baseline entry for
  /// one of these still hides it.
  std::vector<ir::LocationId> FormerPlaces;
};

template <typename FindingType, typename Function>
void forEachLocation(FindingType &F, Function Visit) {
  Visit(F.Warning.Loc);
  Visit(F.About.Place);
  Visit(F.Declaration);
  for (auto &Note : F.Notes)
    Visit(Note.Loc);
  for (auto &Cure : F.Fixes)
    Visit(Cure.Old.Begin);
  for (auto &Call : F.Involves)
    Visit(Call);
  for (auto &Place : F.FormerPlaces)
    Visit(Place);
}

class Report {
public:
  void add(Finding F);
  /// The best finding about each mistake, to be added to another report.
  std::vector<Finding> candidates() const;

  /// In the order of their places in the source.
  std::vector<Finding> findings(const ir::Module &M) const;

private:
  std::map<Mistake, Finding> Best;
};

} // namespace mpitidy

#endif // MPI_TIDY_REPORT_FINDING_H
