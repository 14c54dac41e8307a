//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Holds the model of MPI's routines against the prototypes that Clang finds in
/// each installed mpi.h.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Model/Routines.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"
#include <map>

using namespace llvm;
using namespace mpitidy;

/// The types that a parameter with role \p Role may have, between bars, or
/// nothing if the role is missing here. Types are spelt with their typedefs.
/// "input" is any value or read-only array, and "output" any other pointer.
static StringRef typesOf(role::Kind Role) {
  using namespace role;
  static const std::pair<std::vector<Kind>, StringRef> Table[] = {
      {{SendBuffer, CompareBuffer, Packed}, "const void *"},
      {{RecvBuffer, Buffer, NewBase, PackTarget, Kept}, "void *"},
      {{Position}, "int *|MPI_Aint *|MPI_Count *"},
      {{Base, Location}, "void *|const void *"},
      {{Count, SendCount, RecvCount, TargetCount, BlockLength, Stride,
        PackedSize},
       "int|MPI_Count"},
      {{BlockLengths, Displacements, Sizes, Subsizes, Starts},
       "const int *|const MPI_Count *"},
      {{ByteStride, LowerBound, Extent}, "MPI_Aint|MPI_Count"},
      {{ByteDisplacements}, "const MPI_Aint *|const MPI_Count *"},
      {{Ranges}, "int (*)[3]"},
      {{Members, Periods, KeptAxes, EdgeEnds, EdgeTargets, InNeighbors,
        OutNeighbors},
       "const int *"},
      {{Dimensions, Coordinates}, "int *|const int *"},
      {{NewType, TypeRef}, "MPI_Datatype *"},
      {{NewGroup, GroupRef}, "MPI_Group *"},
      {{NewOp, OpRef}, "MPI_Op *"},
      {{NewInfo, InfoRef}, "MPI_Info *"},
      {{NewFile, FileRef}, "MPI_File *"},
      {{NewMessage, MessageRef}, "MPI_Message *"},
      {{SendCounts, RecvCounts}, "const int *|const MPI_Count *"},
      {{SendDispls, RecvDispls}, "const int *|const MPI_Aint *"},
      {{Datatype, SendType, RecvType, TargetType, OldType}, "MPI_Datatype"},
      {{SendTypes, RecvTypes, OldTypes}, "const MPI_Datatype *"},
      {{Partitions,    Dest,         Source,       Root,       Tag,
        SplitType,     RequestCount, Target,       Assert,     LockType,
        RecvTag,       Color,        Key,          Order,      Partition,
        LastPartition, Leader,       RemoteLeader, AccessMode, ThreadLevel,
        Direction,     InDegree,     OutDegree},
       "int"},
      {{Flag, Index, Indices, OutCount}, "int *"},
      {{Size, TargetDisp}, "MPI_Aint"},
      {{DispUnit}, "int|MPI_Aint"},
      {{Op}, "MPI_Op"},
      {{Comm, Bridge}, "MPI_Comm"},
      {{NewComm, CommRef}, "MPI_Comm *"},
      {{Group}, "MPI_Group"},
      {{Info}, "MPI_Info"},
      {{File}, "MPI_File"},
      {{Request}, "MPI_Request"},
      {{NewRequest, RequestRef, Requests}, "MPI_Request *"},
      {{ConstRequests}, "const MPI_Request *"},
      {{Status, Statuses}, "MPI_Status *"},
      {{Win}, "MPI_Win"},
      {{NewWin, WinRef}, "MPI_Win *"},
      {{In}, "input"},
      {{Out}, "output"},
  };
  for (const auto &[Roles, Types] : Table)
    if (is_contained(Roles, Role))
      return Types;
  return "";
}

/// Whether the routine only reads through a parameter that lacks const.
static bool isInputWithoutConst(StringRef Name, unsigned Position) {
  static const std::pair<StringRef, unsigned> Parameters[] = {
      {"MPI_Comm_spawn", 1},          {"MPI_Comm_spawn_multiple", 1},
      {"MPI_Comm_spawn_multiple", 2}, {"MPI_Pready_list", 1},
      {"MPI_Info_create_env", 1},
  };
  return is_contained(Parameters, std::pair(Name, Position));
}

/// Whether the routine is new in MPI 4.1 or 5.0, or may be a macro, so that
/// both headers may lack it.
static bool mayBeUndeclared(StringRef Name) {
  return any_of(
      ArrayRef<StringRef>({"flush_buffer", "Buffer_flush", "Buffer_iflush",
                           "_get_status_", "tach_buffer", "Status_get_",
                           "Status_set_error", "set_elements_c",
                           "Status_set_source", "Status_set_tag",
                           "Remove_error", "Abi_", "hw_resource", "value_index",
                           "_toint", "_fromint", "Session_c2f", "Session_f2c"}),
      [&](StringRef Part) { return Name.contains(Part); });
}

namespace {

struct Parameter {
  std::string Type;
  bool IsWritable;
};

/// By the name of the routine.
using Prototypes = std::map<std::string, std::vector<Parameter>>;

} // namespace

static Parameter describe(clang::QualType Type) {
  std::string Spelling = Type.getAsString();
  // A handle is a value, even where its typedef names a pointer.
  const bool IsWritable = StringRef(Spelling).ends_with("*") &&
                          !Type->isFunctionPointerType() &&
                          !Type->getPointeeType().isConstQualified();
  return {std::move(Spelling), IsWritable};
}

static Prototypes parseHeader(StringRef Flags) {
  std::vector<std::string> Arguments;
  for (const StringRef Flag : split(Flags, ' '))
    Arguments.push_back(Flag.str());
  const std::unique_ptr<clang::ASTUnit> Unit =
      clang::tooling::buildASTFromCodeWithArgs("#include <mpi.h>", Arguments,
                                               "input.c");
  Prototypes Found;
  if (!Unit || Unit->getDiagnostics().hasErrorOccurred())
    return Found;
  for (const clang::Decl *D :
       Unit->getASTContext().getTranslationUnitDecl()->decls()) {
    const auto *F = dyn_cast<clang::FunctionDecl>(D);
    if (!F || !isReservedName(F->getName()))
      continue;
    std::vector<Parameter> Parameters;
    for (const clang::ParmVarDecl *P : F->parameters())
      Parameters.push_back(describe(P->getType()));
    Found[F->getNameAsString()] = std::move(Parameters);
  }
  return Found;
}

/// By the flags that find each.
static const std::map<std::string, Prototypes> &headers() {
  static const auto Headers = [] {
    std::map<std::string, Prototypes> All;
    for (const char *Flags : std::initializer_list<const char *>{HEADER_FLAGS})
      All[Flags] = parseHeader(Flags);
    return All;
  }();
  return Headers;
}

static bool suits(const Routine &R, unsigned Position, const Parameter &P) {
  const bool IsOutput = P.IsWritable && !isInputWithoutConst(R.Name, Position);
  return any_of(split(typesOf(R.Roles[Position]), '|'), [&](StringRef Type) {
    return Type == P.Type || Type == (IsOutput ? "output" : "input");
  });
}

TEST(ModelTest, EveryRoleInUseHasItsTypesListed) {
  for (const Routine &R : allRoutines())
    for (auto [Position, Role] : enumerate(R.Roles))
      EXPECT_FALSE(typesOf(Role).empty())
          << "add the role of parameter " << Position + 1 << " of " << R.Name
          << " to typesOf() in this file";
}

TEST(ModelTest, EveryRoutineIsDeclaredByAHeader) {
  if (headers().empty())
    GTEST_SKIP() << "no MPI is installed";
  for (const Routine &R : allRoutines()) {
    auto Declares = [&](const Prototypes &P) { return P.count(R.Name) != 0; };
    EXPECT_TRUE(mayBeUndeclared(R.Name) ||
                any_of(make_second_range(headers()), Declares))
        << R.Name;
  }
}

TEST(ModelTest, EveryInstalledRoutineIsModelled) {
  for (const auto &[Implementation, Declared] : headers()) {
    SCOPED_TRACE(Implementation);
    ASSERT_FALSE(Declared.empty());
    for (const StringRef Name : make_first_range(Declared)) {
      // Callbacks such as MPI_DUP_FN are constants.
      const bool IsLeftOut = Name.contains("MPI_T_") || Name == Name.upper();
      EXPECT_TRUE(IsLeftOut || findRoutine(Name)) << Name.str();
    }
  }
}

TEST(ModelTest, RolesSuitTheInstalledPrototypes) {
  for (const auto &[Implementation, Declared] : headers()) {
    SCOPED_TRACE(Implementation);
    ASSERT_FALSE(Declared.empty());
    for (const auto &[Name, Parameters] : Declared) {
      const Routine *R = findRoutine(Name);
      // These have arrays without const, from before C had it.
      if (!R || StringRef(Name).ends_with("Type_hindexed") ||
          StringRef(Name).ends_with("Type_struct"))
        continue;
      EXPECT_EQ(R->Roles.size(), Parameters.size()) << Name;
      for (auto [Position, Role, P] :
           zip(seq(Parameters.size()), R->Roles, Parameters))
        EXPECT_TRUE(suits(*R, Position, P))
            << "parameter " << Position + 1 << " of " << Name << " is '"
            << P.Type << "', but its role allows '" << typesOf(Role).str()
            << "'";
    }
  }
}

TEST(ModelTest, EveryInstalledRequestParameterIsModelled) {
  for (const auto &[Implementation, Declared] : headers()) {
    SCOPED_TRACE(Implementation);
    ASSERT_FALSE(Declared.empty());
    for (const auto &[Name, Parameters] : Declared) {
      const Routine *R = findRoutine(Name);
      for (auto [Position, P] : enumerate(Parameters)) {
        if (!StringRef(P.Type).contains(RequestTypeName))
          continue;
        EXPECT_TRUE(R && Position < R->Roles.size() &&
                    typesOf(R->Roles[Position]).contains(RequestTypeName))
            << "the model lacks the request in parameter " << Position + 1
            << " of " << Name;
      }
    }
  }
}

TEST(ModelTest, EachRoutineHasOneRowUnderBothOfItsNames) {
  for (const Routine &R : allRoutines()) {
    EXPECT_EQ(findRoutine(R.Name), &R) << R.Name;
    EXPECT_EQ(findRoutine("P" + R.Name), &R) << R.Name;
  }
  EXPECT_FALSE(findRoutine("Wait"));
  EXPECT_FALSE(findRoutine("MPIX_Wait"));
}
