//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The properties of MPI's routines, and the predicates on its constants.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Model/Datatypes.h"
#include "mpi-tidy/Model/Routines.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/ADT/bit.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace mpitidy;

static const Routine &routine(StringRef Name) {
  const Routine *R = findRoutine(("MPI_" + Name).str());
  if (!R)
    report_fatal_error("the model lacks " + Name);
  return *R;
}

TEST(PropertiesTest, ACollectiveSaysOverWhat) {
  using Scope = CollectiveScope;
  const std::tuple<StringRef, Scope, std::optional<unsigned>> Table[] = {
      {"Barrier", Scope::Communicator, 0},
      {"Ibcast_c", Scope::Communicator, 4},
      {"Allreduce_init", Scope::Communicator, 5},
      {"Comm_free", Scope::Communicator, 0},
      {"Intercomm_create", Scope::Communicator, 0},
      {"Win_create", Scope::Communicator, 4},
      {"Win_allocate", Scope::Communicator, 3},
      {"File_open", Scope::Communicator, 0},
      {"Win_fence", Scope::Window, 1},
      {"Win_free", Scope::Window, 0},
      {"File_write_all", Scope::File, 0},
      {"File_iread_at_all", Scope::File, 0},
      {"File_write_ordered", Scope::File, 0},
      {"File_read_all_end", Scope::File, 0},
      {"File_close", Scope::File, 0},
      {"Comm_create_group", Scope::Group, std::nullopt},
      {"Finalize", Scope::AllProcesses, std::nullopt},
      {"Send", Scope::None, std::nullopt},
      {"Comm_rank", Scope::None, std::nullopt},
      {"Type_free", Scope::None, std::nullopt},
      {"Win_lock_all", Scope::None, std::nullopt},
      {"File_write_shared", Scope::None, std::nullopt},
  };
  for (const auto &[Name, Over, Handle] : Table) {
    const Routine &R = routine(Name);
    EXPECT_EQ(R.collectiveScope(), Over) << R.Name;
    EXPECT_EQ(R.isCollective(), Over != Scope::None) << R.Name;
    EXPECT_EQ(R.collectiveHandle(), Handle) << R.Name;
  }
}

TEST(PropertiesTest, EveryRowIsConsistent) {
  using namespace property;
  constexpr uint32_t OverHandle = OverComm | OverWin | OverFile;
  for (const Routine &R : allRoutines()) {
    SCOPED_TRACE(R.Name);
    EXPECT_LE(popcount(R.Properties & (OverHandle | OverGroup | OverAll)), 1);
    EXPECT_EQ(R.collectiveHandle().has_value(),
              (R.Properties & OverHandle) != 0);
    EXPECT_TRUE(!R.isRendezvous() || (R.isCollective() && R.involvesOthers()));
    EXPECT_TRUE(!(R.has(Distributes) || R.replicates()) || R.isRendezvous());
    EXPECT_TRUE(!R.has(SyncsGroup) || R.synchronizesWindow());
    EXPECT_TRUE(!(R.isOneSided() || R.synchronizesWindow()) ||
                R.has(role::Win));
    EXPECT_TRUE(R.sendMode() == SendMode::Standard || R.Does == Effect::Send);
    EXPECT_TRUE(!R.has(NeedsResults) || R.has(role::Out));
    EXPECT_FALSE(R.has(AsksAboutJob) && R.involvesOthers());
    EXPECT_FALSE(R.has(AdvancesRequests) && R.has(role::NewRequest));
  }
}

TEST(PropertiesTest, NotEveryCollectiveOrdersTheRanks) {
  for (const StringRef Name : {"Barrier", "Comm_split", "File_open"})
    EXPECT_TRUE(routine(Name).isRendezvous()) << Name.str();
  for (const StringRef Name : {"Comm_free", "File_write_all", "Finalize"})
    EXPECT_FALSE(routine(Name).isRendezvous()) << Name.str();
}

TEST(PropertiesTest, EveryFormOfASendHasItsMode) {
  EXPECT_EQ(routine("Isend").sendMode(), SendMode::Standard);
  EXPECT_EQ(routine("Ibsend_c").sendMode(), SendMode::Buffered);
  EXPECT_EQ(routine("Ssend_init").sendMode(), SendMode::Synchronous);
  EXPECT_EQ(routine("Rsend").sendMode(), SendMode::Ready);
}

TEST(PropertiesTest, OnlyABlockingFormWaits) {
  for (const StringRef Name : {"Ssend", "Recv", "Wait", "Barrier"})
    EXPECT_TRUE(routine(Name).mayWaitForOthers()) << Name.str();
  for (const StringRef Name : {"Send", "Issend", "Ibarrier", "Put", "Start"})
    EXPECT_FALSE(routine(Name).mayWaitForOthers()) << Name.str();
}

TEST(PropertiesTest, OnlyALargeCountFormIsOfTheSameFamily) {
  EXPECT_EQ(routine("Bcast").Family, routine("Bcast_c").Family);
  EXPECT_NE(routine("Bcast").Family, routine("Ibcast").Family);
  EXPECT_NE(routine("Gather").Family, routine("Gatherv").Family);
}

TEST(PropertiesTest, ConstantsAreToldApart) {
  using namespace constant;
  for (const int64_t Value : all()) {
    SCOPED_TRACE(Value);
    EXPECT_EQ(findConstant(constantName(Value)), Value);
    EXPECT_LE(isPlainNumber(Value) + isAddress(Value) + isOperation(Value) +
                  isDatatype(Value),
              1);
    EXPECT_EQ(isDatatype(Value), findDatatype(Value) != nullptr);
    EXPECT_EQ(handleAt(handleIndex(Value).value_or(-1)).value_or(0),
              isPlainNumber(Value) ? 0 : Value);
    EXPECT_FALSE(derivesFromTagBoundKey(Value));
  }
  EXPECT_TRUE(derivesFromTagBoundKey(TagBoundKey - 1));
  EXPECT_FALSE(isDatatype(TagBoundKey));
}

TEST(PropertiesTest, AMessageShowsNoInternalValue) {
  EXPECT_EQ(spellNumber(constant::ProcNull), "MPI_PROC_NULL");
  EXPECT_EQ(spellNumber(-1), "-1");
  EXPECT_EQ(spellNumber(constant::ModeNoCheck), "1024");
}
