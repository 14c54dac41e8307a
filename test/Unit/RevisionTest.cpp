//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers one version of a file over another, as an editor has us do.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Frontend/Clang/Lowering.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace mpitidy;

static constexpr StringLiteral Prelude = R"(
int MPI_Barrier(int);
#define CHECK(Call) if (Call) __builtin_trap()
#define HERE __LINE__
)";

/// The code, and the place that each instruction stands for.
static std::string describe(const LoweredUnit &Unit,
                            const clang::SourceManager &SM) {
  std::string Text;
  raw_string_ostream OS(Text);
  ir::print(Unit.Code, OS);
  for (const ir::Function &F : Unit.Code.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B)
        OS << Unit.Locations[I.Loc].printToString(SM) << " at "
           << Unit.Code.Locations[I.Loc].Offset << '\n';
  return Text;
}

/// Lowers \p Code, and then \p Code with \p New for \p Old, which must give the
/// same as lowering that at once. Returns the functions that were kept.
static std::string kept(StringRef Code, StringRef Old, StringRef New,
                        hash_code Setting = 0) {
  const auto [Before, After] = Code.split(Old);
  const auto First = clang::tooling::buildASTFromCode((Prelude + Code).str());
  const auto Second =
      clang::tooling::buildASTFromCode((Prelude + Before + New + After).str());
  LoweredUnit Unit, Fresh;
  lowerAlone(First->getASTContext(), {}, hash_code(0), Unit);
  for (ir::Function &F : Unit.Code.Functions)
    F.Symbol = "old";
  lowerAlone(Second->getASTContext(), {}, Setting, Unit);
  lowerAlone(Second->getASTContext(), {}, std::nullopt, Fresh);
  EXPECT_FALSE(Second->getDiagnostics().hasErrorOccurred());
  EXPECT_EQ(describe(Unit, Second->getSourceManager()),
            describe(Fresh, Second->getSourceManager()));

  SmallVector<StringRef> Names;
  for (const ir::Function &F : Unit.Code.Functions)
    if (F.HasBody && F.Symbol == "old")
      Names.push_back(F.Name);
  return join(Names, " ");
}

TEST(Revision, KeepsAndMovesTheOtherFunctions) {
  const StringRef Code = R"(
    int Comm;
    void a() { CHECK(MPI_Barrier(Comm)); }
    void b() { a(); MPI_Barrier(Comm + 1); }
    void c() { CHECK(MPI_Barrier(Comm)); b(); })";
  EXPECT_EQ(kept(Code, "+ 1", "+ 100"), "a c");
  EXPECT_EQ(kept(Code, "a();", "CHECK(Comm); a(); CHECK(Comm);"), "a c");
  EXPECT_EQ(kept(Code, "MPI_Barrier(Comm)", "MPI_Barrier(-Comm)"), "b c");
}

TEST(Revision, LowersEveryInstanceOfAnEditedTemplate) {
  EXPECT_EQ(kept(R"(
    template <int N> void a() { MPI_Barrier(N + 1); }
    void b() { a<1>(); a<2>(); })",
                 "+ 1", "+ 2"),
            "b");
}

TEST(Revision, LowersMacrosThatMoveToAnotherLine) {
  EXPECT_EQ(kept(R"(
    void a() { MPI_Barrier(0); }
    void b() { MPI_Barrier(HERE); }
    void c() { MPI_Barrier(1); })",
                 "(0);", "(0);\n"),
            "c");
  EXPECT_EQ(kept(R"(
    void a() { MPI_Barrier(0); }
    const int Line = HERE;
    void b() { MPI_Barrier(Line); })",
                 "(0);", "(0);\n"),
            "");
}

TEST(Revision, KeepsNothingAfterAnEditBetweenBodies) {
  const StringRef Code = "const int N = 1; void a() { MPI_Barrier(N); }";
  EXPECT_EQ(kept(Code, "= 1", "= 2"), "");
  EXPECT_EQ(kept(Code, "= 1", "= 1"), "a");
  EXPECT_EQ(kept(Code, "= 1", "= 1", /*Setting=*/1), "");
}

TEST(Revision, KeepsNothingIfOthersDependOnTheBody) {
  for (const StringRef Code : {
           "constexpr int n() { return 10; } enum { N = n() };",
           "auto n() { return char(10) + 0; } enum { N = sizeof(n()) };",
           "void n() {\n#define N 10\n}",
           "enum { N }; int n() { static int Count = 10; return Count; }",
           ("enum { N }; template <class F> int run(F Do) { return Do(); }"
            "int n() { return run([] { return 10; }); }"),
       })
    EXPECT_EQ(kept((Code + "\nvoid a() { MPI_Barrier(N); }").str(), "10", "20"),
              "")
        << Code.str();
}

TEST(Revision, KeepsNothingIfCallersLearnSomethingNew) {
  const StringRef Code = R"(
    template <int N> void sync() { MPI_Barrier(N); }
    void a() { (void)0; }
    void b() { a(); sync<1>(); }
    void c() { MPI_Barrier(0); })";
  EXPECT_EQ(kept(Code, "(void)0", "(void)1"), "sync b c");
  EXPECT_EQ(kept(Code, "(void)0", "MPI_Barrier(0)"), "");
  EXPECT_EQ(kept(Code, "sync<1>", "sync<2>"), "");
}

TEST(Revision, KeepsNothingIfTheUnitNeedsOtherEntries) {
  const StringRef Code = R"(
    void elsewhere();
    int Count;
    void a() { elsewhere(); elsewhere(); MPI_Barrier(0); }
    void b() { MPI_Barrier(1); })";
  EXPECT_EQ(kept(Code, "elsewhere(); e", "e"), "b");
  EXPECT_EQ(kept(Code, "elsewhere(); elsewhere();", "void f(); f();"), "");
  EXPECT_EQ(kept(Code, "(0)", "(Count)"), "");
}
