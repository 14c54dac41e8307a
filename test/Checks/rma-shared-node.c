// The ranks of a node are studied even though the world is used first.
// RUN: check-findings %s
// RUN: mpi-tidy %s -- %mpi_flags -DFENCED
#include <mpi.h>

int share(void) {
  MPI_Comm node;
  MPI_Win win;
  MPI_Aint bytes;
  int rank, unit, *cell;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL,
                      &node);
  MPI_Comm_rank(node, &rank);
  MPI_Win_allocate_shared(sizeof(int), 1, MPI_INFO_NULL, node, &cell, &win);
  MPI_Win_shared_query(win, 0, &bytes, &unit, &cell);
  if (rank == 0)
    *cell = 1;
  // CHECK: :[[@LINE-1]]:5: warning: this store to the shared memory of 'win' may not be visible to another rank, which accesses it without a memory synchronization in between [mpi-rma-store-outside-epoch]
#ifdef FENCED
  MPI_Win_fence(0, win);
#else
  MPI_Barrier(node);
#endif
  int seen = *cell;
  MPI_Win_free(&win);
  MPI_Comm_free(&node);
  return seen;
}
