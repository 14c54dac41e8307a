//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

Finding mpitidy::findingAt(StringRef Check, Point At, std::string Text,
                           Summaries &Facts) {
  const ir::LocationId Loc = Facts.Paths.at(At).Loc;
  Finding F{Check,
            {Loc, std::move(Text)},
            {Mistake::Statement, Loc},
            /*Specificity=*/-2};
  F.Involves = {Loc};
  return F;
}

std::string mpitidy::nameAt(Point P, unsigned Position, StringRef Otherwise,
                            Summaries &Facts) {
  const ir::TextId Name =
      Position ? Facts.Paths.at(P).Arguments[Position - 1].Name : 0;
  return Name ? ("'" + Facts.Code.module().text(Name) + "'").str()
              : Otherwise.str();
}

const Cause *mpitidy::causeOver(NodeId Handle, const Divergence &D,
                                Summaries &Facts) {
  const Cause *It = find_if(D.Causes, [&](const Cause &C) {
    return Facts.Handles.includes(Handle, C.Over);
  });
  return It == D.Causes.end() ? nullptr : It;
}

static std::string describe(const Cause &C, Summaries &Facts) {
  const ir::Module &M = Facts.Code.module();
  const Node &Source = Facts.Graph[C.Source];
  const ArrayRef<uint32_t> Targets = Facts.Calls.targets(*C.At);
  const StringRef Callee = M.Functions[Targets.front()].Name;
  if (C.IsContribution)
    return formatv("each rank gives its own value to '{0}' here", Callee);
  if (Source.Tag == Node::Uneven)
    return formatv("'{0}' does not give every rank the same result", Callee);
  if (Source.Tag == Node::Local)
    return LocalSource(Source.Value) == LocalSource::Clock
               ? "each rank reads its own clock here"
               : "each rank has its own process ID";
  const StringRef Name = M.text(C.At->Arguments.back().Name);
  return Name.empty()
             ? formatv("'{0}' gives the rank here", Callee).str()
             : formatv("'{0}' is set from '{1}' here", Name, Callee).str();
}

void mpitidy::explainCause(const Cause &C, Summaries &Facts, Finding &F) {
  F.HasOwnCause = true;
  F.note(C.At->Loc, describe(C, Facts));
  if (C.Branch && C.Branch->Loc != F.Warning.Loc)
    F.note(C.Branch->Loc, C.Holder.empty()
                              ? "the ranks take different branches here, and "
                                "so get different values"
                              : formatv("the ranks take different branches "
                                        "here, and so differ in '{0}'",
                                        C.Holder)
                                    .str());
}

void mpitidy::explainCallers(ArrayRef<Point> Callers, Summaries &Facts,
                             Finding &F) {
  for (const Point Call : reverse(Callers))
    if (const ir::LocationId Loc = Facts.Paths.at(Call).Loc;
        Loc != F.Warning.Loc)
      F.note(Loc, "the ranks get there through this call");
}
