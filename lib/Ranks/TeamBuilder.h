//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes the communicators that collectives create.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_TEAMBUILDER_H
#define MPI_TIDY_LIB_RANKS_TEAMBUILDER_H

#include "Job.h"

namespace mpitidy {

class TeamBuilder {
public:
  /// Gives each rank in \p Met, which has met on \p Comm, its new communicator.
  void createCommunicators(Job &J, const Team &Comm,
                           llvm::ArrayRef<Arrival> Met);
  /// The team in which the members of \p Group meet without the other ranks.
  const Team &teamOfGroup(Job &J, const RankList &Group);
  /// The team in which the starts of one persistent collective on \p Comm match
  /// each other alone. \p Number is its place among the collectives there.
  const Team &teamOfPersistent(Job &J, const Team &Comm, uint32_t Number);

private:
  void connect(Job &J, llvm::ArrayRef<Arrival> Met);

  /// The groups that wait for another to form an intercommunicator with.
  std::vector<std::vector<Arrival>> Halves;
  std::map<RankList, const Team *> Subgroups;
  std::map<std::pair<const Team *, uint32_t>, const Team *> Persistent;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_TEAMBUILDER_H
