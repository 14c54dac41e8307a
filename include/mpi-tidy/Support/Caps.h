//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The fixed bounds on the work and the memory of the analysis. Reaching one
/// loses precision. Those that users can adjust are in Semantics/Limits.h.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUPPORT_CAPS_H
#define MPI_TIDY_SUPPORT_CAPS_H

#include <cstddef>
#include <cstdint>

namespace mpitidy::caps {

/// \name Domain
/// @{
/// Nothing useful can be proved about a longer sum.
inline constexpr size_t MaxTerms = 12;
/// Nor about operators that nest more deeply, and work grows quickly.
inline constexpr unsigned MaxOperatorDepth = 4;
/// Each query reads all facts, so the oldest are dropped beyond this.
inline constexpr size_t MaxFacts = 96;
/// The values that one fact excludes, which each query searches.
inline constexpr size_t MaxHoles = 16;
/// Beyond this many blurred symbols, all older ones count as blurred.
inline constexpr size_t MaxBlurred = 64;
/// Each access reads all cells, so a region with more is forgotten.
inline constexpr size_t MaxCells = 160;
/// Type maps are compared pairwise, so only their start is kept.
inline constexpr size_t MaxLayoutBlocks = 64;
/// The results that a memo keeps, which covers those of a loop body.
inline constexpr size_t MemoSlots = 1024;
/// @}

/// \name Semantics
/// @{
/// A return that is more jumps away does not mark an error path.
inline constexpr unsigned MaxJumpsToReturn = 4;
/// With more ranks, the counts of a collective are not read one by one.
inline constexpr int64_t MaxShares = 64;
/// Each access is held against all claims, so the oldest are dropped.
inline constexpr size_t MaxClaims = 96;
/// The search for the smallest job size copies the facts for each size.
inline constexpr int64_t MaxSizesTried = 16;
/// In a larger job, some rank is assumed to take a path without a search.
inline constexpr int64_t MaxRanksTried = 16;
/// A constructor with more entries gives a layout that is not known.
inline constexpr int64_t MaxDatatypeEntries = 64;
/// No fault is plausible after so many, and each join compares them all.
inline constexpr size_t MaxDecisions = 48;
/// The paths that are compared with each other where they meet.
inline constexpr size_t MaxMeetingStates = 96;
/// The functions of a recursion within which helpers are followed.
inline constexpr size_t MaxFollowedCycle = 8;
/// Allocations between collections: dead memory makes every step dearer.
inline constexpr unsigned MaxNewRegions = 4;
/// The requests of an array that are read one by one, at a load each.
inline constexpr int64_t MaxRequestSlots = 128;
/// A wait for any among more requests would fork into too many paths.
inline constexpr size_t MaxCompletionChoices = 4;
/// Copies of a request may form a cycle, so the way back is bounded.
inline constexpr unsigned MaxCopyChain = 4;
/// Each join compares the stores of a window, so the oldest are dropped.
inline constexpr size_t MaxWindowStores = 16;
/// The same for the calls that order the ranks of a window.
inline constexpr size_t MaxWindowOrderings = 8;
/// @}

/// \name Dataflow
/// @{
/// An instruction costs one more step for so many pairs of operations.
inline constexpr uint64_t OperationPairsPerStep = 512;
/// A branch costs one more step for so many pairs of facts.
inline constexpr uint64_t FactPairsPerStep = 128;
/// So many of an allocator's paths stay apart, to drop those that fail.
inline constexpr size_t MaxAllocatorPaths = 4;
/// Among more states, only requests and windows keep two apart.
inline constexpr size_t MaxDetailedStates = 8;
/// Among more, the least promising are joined whatever they hold.
inline constexpr size_t MaxStates = 20;
/// So many survive that join, which leaves room before the next.
inline constexpr size_t KeptStates = 10;
/// Two iterations show what one of them does to the requests of another.
inline constexpr uint32_t PeeledIterations = 2;
/// A loop whose test is further from failing is too long to unroll.
inline constexpr int64_t MaxDistanceToExit = 1024;
/// Each exact iteration adds cells and operations to the state.
inline constexpr uint32_t MaxUnrolledIterations = 64;
/// The steps that exact iterations are worth if they use requests or windows.
inline constexpr uint64_t MaxUnrollSteps = 6000;
/// The steps that they are worth otherwise.
inline constexpr uint64_t MaxUntrackedUnrollSteps = 1000;
/// Each level that is run exactly costs one more pass over those within it.
inline constexpr unsigned MaxUnrolledNesting = 8;
/// A loop without an invariant by then is unlikely to get one.
inline constexpr unsigned MaxWideningPasses = 10;
/// A simpler loop is cheap enough to follow path by path.
inline constexpr unsigned MinBranchesToSkim = 3;
/// @}

/// \name Ranks
/// @{
/// Each fork copies the state of all ranks.
inline constexpr unsigned MaxJobPaths = 12;
/// MPI's choices on one path that fork it: their orders multiply.
inline constexpr unsigned MaxJobChoices = 2;
/// The same for unknown conditions that guard communication.
inline constexpr unsigned MaxJobConditions = 3;
/// Ends a recursion that no known value bounds.
inline constexpr size_t MaxJobCallDepth = 32;
/// The iterations that show what a loop does, before the rest is skipped.
inline constexpr uint32_t MinJobIterations = 2;
/// Skipping the rest of a counted loop loses facts, so it must save this much.
inline constexpr uint64_t MinStepsSavedBySkip = 4000;
/// After so many polls in a row have failed, more will not help.
inline constexpr unsigned MaxFruitlessPolls = 12;
/// Programs branch on short reductions only, so longer ones give unknowns.
inline constexpr int64_t MaxReducedElements = 16;
/// A group or a grid with more entries is for no job that is run.
inline constexpr int64_t MaxTeamEntries = 64;
/// Each access is held against all in the log, so the oldest are dropped.
inline constexpr size_t MaxRaceAccesses = 256;
/// Further pieces of work share threads, which only orders them more.
inline constexpr unsigned MaxThreads = 4;
/// Matching costs one step for so many pairs of a send and a receive.
inline constexpr size_t MessagePairsPerStep = 4;
/// A loop that has up to so many turns left for each rank is over the ranks.
inline constexpr int64_t MaxTurnsPerRank = 2;
/// @}

/// \name Checks
/// @{
/// The elements of a datatype's block that are held against a buffer's type.
inline constexpr int64_t MaxComparedElements = 64;
/// The wrappers through which the start of a request is recognised.
inline constexpr unsigned MaxWrappers = 4;
/// The entries of an array argument that are read, at a load each.
inline constexpr int64_t MaxCheckedEntries = 64;
/// Two window accesses are tried on each pair of so many ranks.
inline constexpr int64_t MaxPairedRanks = 8;
/// The window accesses of one kind that a check compares pairwise.
inline constexpr size_t MaxComparedAccesses = 256;
/// Those of one statement, so that an early loop leaves room for the others.
inline constexpr int MaxComparedAtSite = 24;
/// The functions that are looked into for the calls that threads make, and the
/// calls of one region that are compared pairwise.
inline constexpr size_t MaxThreadedFunctions = 4096;
inline constexpr size_t MaxThreadedCalls = 128;
/// The calls of a reduce-scatter whose counts are compared pairwise.
inline constexpr size_t MaxComparedCounts = 128;
/// The inputs for each rank that are tried to make its counts differ.
inline constexpr int64_t SamplesPerRank = 3;
/// The doubtful paths to one fault that are compared pairwise.
inline constexpr size_t MaxComparedPaths = 32;
/// @}

/// \name Front ends
/// @{
/// Each state that meets a global copies its start, so a larger one is unknown.
inline constexpr size_t MaxGlobalElements = 64;
/// Each element of a datatype is sought among them, so a larger record is
/// opaque.
inline constexpr size_t MaxMembers = 256;
/// A constant array takes a store for each element, so a longer one is unknown.
inline constexpr size_t MaxListSize = 64;
/// A type may lead back to itself, so the search for a request in it is
/// bounded.
inline constexpr unsigned MaxTypeNesting = 4;
/// A longer expression would swamp a message.
inline constexpr size_t MaxSpelling = 60;
/// A function with more AST nodes is no helper, and need not be lowered to see
/// so.
inline constexpr unsigned MaxHelperNodes = 240;
/// Precompiling headers costs about as much as parsing them twice.
inline constexpr size_t MinSharingUnits = 3;
/// The units whose includes decide which headers are precompiled.
inline constexpr size_t MaxSampledUnits = 8;
/// Imports may form a cycle.
inline constexpr unsigned MaxImportDepth = 8;
/// So may macros, and each level may repeat its argument.
inline constexpr unsigned MaxMacroDepth = 6;
/// The methods that are each tried at a call that any of them may answer.
inline constexpr size_t MaxMethods = 12;
/// @}

/// \name Summaries
/// @{
/// In instructions. Accessors and allocators are smaller, and kernels larger.
inline constexpr size_t MaxHelperSize = 120;
/// A list or a tree would give access paths without end.
inline constexpr unsigned MaxPathLength = 8;
/// The calls through which one question is followed, each on our own stack.
inline constexpr unsigned MaxSummaryDepth = 24;
/// The same for a function's collectives. What is cut short here stays so for
/// later questions, so no real program may get this deep.
inline constexpr unsigned MaxCallDepth = 1000;
/// The calls within a recursion through which collectives are sought. Each one
/// more reads all its functions again.
inline constexpr unsigned MaxCallsInCycle = 6;
/// The same for the values that one value rests on.
inline constexpr unsigned MaxValueDepth = 200;
/// The values that a function may leave in one place, which each caller copies.
inline constexpr size_t MaxAlternatives = 8;
/// One reason why a value differs is enough, but only for its communicator.
inline constexpr size_t MaxCauses = 4;
/// The fields through which a difference is followed. Each one more takes in
/// much more of the program.
inline constexpr unsigned MaxHops = 2;
/// The values that one question about a difference looks at.
inline constexpr unsigned MaxValuesVisited = 300;
/// A field that more functions write is data.
inline constexpr ptrdiff_t MaxWriters = 48;
/// The operators above one another in a value that a caller gets a copy of.
inline constexpr unsigned MaxCopiedHeight = 6;
/// The nodes of the whole program, at about 100 bytes each, for each step that
/// a run may take. Later values are unknown.
inline constexpr size_t ValueNodesPerStep = 10;
/// Each branch that passes a difference on may also fail to.
inline constexpr unsigned MaxBranchesInCause = 2;
/// The distinct collectives of a function, which each branch above it merges.
inline constexpr size_t MaxCollectiveKinds = 32;
/// The conditions of a function that its callers may decide, each way anew.
inline constexpr size_t MaxOpenConditions = 16;
/// The levels of callers to which a question about a parameter is passed.
inline constexpr unsigned MaxCallerLevels = 5;
/// The call sites, over all those levels, that are asked.
inline constexpr unsigned MaxCallersAsked = 256;
/// The branches within one rank's arm that are each tried both ways.
inline constexpr size_t MaxInnerBranches = 48;
/// The numbers that one tag may be. Sums of such sets grow quickly.
inline constexpr size_t MaxTagValues = 64;
/// The starts and completions that a function shows its callers for one holder.
inline constexpr size_t MaxSteps = 256;
/// @}

/// \name Engine
/// @{
/// The job sizes to try: one is even, one odd, and one has an inner rank.
inline constexpr int64_t TrialSizes = 3;
/// A program that needs more ranks gains nothing from a run at a fixed size.
inline constexpr int64_t MaxTrialSize = 64;
/// The ranks that are simulated on request, each with a state of its own.
inline constexpr int64_t MaxJobSize = 64;
/// The same without a request. Programs with fixed ranks seldom name more.
inline constexpr int64_t MaxTrialJobSize = 8;
/// The sets of inputs that are tried until the program accepts one.
inline constexpr unsigned MaxInputTrials = 12;
/// A longer array that is read holds data, not settings.
inline constexpr int64_t MaxInputLength = 8;
/// A callee of so few steps is cheap enough to follow from every caller.
inline constexpr uint64_t ShortRun = 2000;
/// A longer one is followed for a handle that it frees through so many calls.
inline constexpr unsigned MaxFreeingDepth = 1;
/// The results that a build keeps, which are all read at each scan.
inline constexpr size_t MaxCachedResults = 1 << 16;
/// The same in a language server: enough for the files that are open.
inline constexpr size_t MaxEditorResults = 4096;
/// What edited functions may leave behind before their file is lowered anew.
inline constexpr size_t MaxUnusedLocations = 1 << 14;
/// @}

} // namespace mpitidy::caps

#endif // MPI_TIDY_SUPPORT_CAPS_H
