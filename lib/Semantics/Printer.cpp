//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Semantics/Printer.h"
#include "mpi-tidy/Domain/Printer.h"

using namespace llvm;
using namespace mpitidy;

static constexpr unsigned Indent = 4;

static StringRef nameOf(Operation::Stage Is) {
  switch (Is) {
  case Operation::Inactive:
    return "inactive";
  case Operation::Active:
    return "active";
  case Operation::Completed:
    return "completed";
  case Operation::Freed:
    return "freed";
  case Operation::Lost:
    return "lost";
  case Operation::Untracked:
    return "untracked";
  }
  llvm_unreachable("unknown stage");
}

static StringRef nameOf(Handle::Stage Is) {
  switch (Is) {
  case Handle::Uncommitted:
    return "uncommitted";
  case Handle::Usable:
    return "usable";
  case Handle::Freed:
    return "freed";
  case Handle::Untracked:
    return "untracked";
  }
  llvm_unreachable("unknown stage");
}

static StringRef nameOf(Lifecycle::Stage Is) {
  switch (Is) {
  case Lifecycle::Unknown:
    return "in an unknown stage";
  case Lifecycle::NotStarted:
    return "not initialized";
  case Lifecycle::Running:
    return "initialized";
  case Lifecycle::Finalized:
    return "finalized";
  case Lifecycle::InSession:
    return "used through a session";
  }
  llvm_unreachable("unknown stage");
}

static StringRef nameOf(Epochs::FenceState Fence) {
  switch (Fence) {
  case Epochs::Unfenced:
    return "no fence";
  case Epochs::Open:
    return "fence open";
  case Epochs::Closed:
    return "fence closed";
  case Epochs::Unknown:
    return "fence unknown";
  }
  llvm_unreachable("unknown state");
}

void mpitidy::printLine(ir::LocationId Loc, const Context &Ctx,
                        raw_ostream &OS) {
  if (Loc)
    OS << "line " << Ctx.Code.module().Locations[Loc].Line;
  else
    OS << "an unknown line";
}

static void printRegion(RegionId Id, const Context &Ctx, raw_ostream &OS) {
  const Region &R = Ctx.Regions[Id];
  if (R.Name) {
    OS << Ctx.text(R.Name);
  } else if (R.Address) {
    OS << '*';
    print(Ctx.Math.integer(R.Address), Ctx.Math, OS);
  } else {
    OS << (R.Tag == Region::Heap ? "heap#" : "unnamed#") << Id;
  }
}

void mpitidy::print(const Value &V, const Context &Ctx, raw_ostream &OS) {
  switch (V.Tag) {
  case Value::Unset:
    OS << "unset";
    break;
  case Value::Unknown:
    OS << "unknown";
    break;
  case Value::Number:
    print(V.Amount, Ctx.Math, OS);
    break;
  case Value::Pointer:
    OS << '&';
    printRegion(V.Id, Ctx, OS);
    if (V.Amount != 0) {
      OS << " at byte ";
      print(V.Amount, Ctx.Math, OS);
    }
    break;
  case Value::Request:
    OS << "request#" << V.Id;
    break;
  case Value::Handle:
    OS << "handle#" << V.Id;
    break;
  case Value::Function:
    OS << Ctx.Code.function(V.Id).Name;
    break;
  }
}

static void printCell(RegionId Id, const Cell &C, const State &S,
                      raw_ostream &OS) {
  const Context &Ctx = S.context();
  const Span &Bytes = C.Where.Bytes;
  printRegion(Id, Ctx, OS.indent(Indent));
  if (Bytes.Begin != 0 || S.contents(Id)->Size != Bytes.Size) {
    print(Bytes.Begin, Ctx.Math, OS << "[byte ");
    if (Bytes.Size == Span::Endless)
      OS << " on";
    else
      print(Bytes.Size, Ctx.Math, OS << ", size ");
    OS << ']';
  }
  print(C.Content, Ctx, OS << " = ");
  OS << '\n';
}

static void printWindow(const Window &W, const Context &Ctx, raw_ostream &OS) {
  const Epochs &E = W.Open;
  OS.indent(Indent) << "window#" << W.Id << ": " << nameOf(E.Fence)
                    << (E.Start ? ", started" : "")
                    << (E.Post ? ", posted" : "")
                    << (E.LockAll ? ", all ranks locked" : "");
  for (const Epochs::Lock &L : E.Locks)
    print(L.Target, Ctx.Math, OS << ", locked at ");
  OS << '\n';
}

void mpitidy::print(const State &S, raw_ostream &OS) {
  const Context &Ctx = S.context();
  for (const RegionId Id : S.regions())
    for (const Cell &C : S.contents(Id)->Cells)
      printCell(Id, C, S, OS);
  if (S.Known.size()) {
    S.Known.print(OS.indent(Indent) << "facts: ");
    OS << '\n';
  }
  auto PrintObject = [&](StringRef Kind, uint32_t Id, StringRef Stage,
                         const Routine &Creator, SiteId Created) {
    OS.indent(Indent) << Kind << '#' << Id << ": " << Stage << ", from "
                      << Creator.Name << " at ";
    printLine(Ctx.Sites.location(Created), Ctx, OS);
    OS << '\n';
  };
  for (const Operation &Op : S.Operations)
    PrintObject("request", Op.Id, nameOf(Op.Is), *Op.Kind, Op.Created);
  for (const Handle &H : S.Handles)
    PrintObject("handle", H.Id, nameOf(H.Is), *H.Creator, H.Created.At);
  for (const Window &W : S.Windows)
    printWindow(W, Ctx, OS);
  if (S.Life.Is != Lifecycle::Unknown)
    OS.indent(Indent) << "MPI is " << nameOf(S.Life.Is) << '\n';
}
