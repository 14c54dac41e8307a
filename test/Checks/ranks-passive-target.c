// Races under locks, and in shared memory.
// RUN: check-programs %s
#include "job.h"

int *cells, out = 1, in;
MPI_Win win;

static void create(int count) {
  MPI_Win_allocate(count * sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD,
                   &cells, &win);
}

//--- Shared locks do not exclude each other.
static void run(int rank, int size) {
  create(1);
  MPI_Win_lock(FAULTY ? MPI_LOCK_SHARED : MPI_LOCK_EXCLUSIVE, 0, 0, win);
  MPI_Put(&out, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  MPI_Win_unlock(0, win);
  MPI_Win_free(&win);
}
// CHECK: :[[@LINE-4]]:3: warning: with 2 ranks, 'MPI_Put' on rank 0 races with 'MPI_Put' on rank 1: both access the same bytes of rank 0's window [mpi-rma-race]
// CHECK: :[[@LINE-5]]:3: note: the other access is here, and it may not be complete by then

//--- A local flush does not complete a put at its target.
static void run(int rank, int size) {
  create(1);
  if (rank == 0) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1, 0, win);
    MPI_Put(&out, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
    if (FAULTY)
      MPI_Win_flush_local(1, win);
    else
      MPI_Win_flush(1, win);
    MPI_Get(&in, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
    MPI_Win_unlock(1, win);
  }
  MPI_Win_free(&win);
}
// CHECK: :[[@LINE-5]]:5: warning: with 2 ranks, 'MPI_Get' on rank 0 races with 'MPI_Put' earlier on that rank: both access the same bytes of rank 1's window [mpi-rma-race]
// CHECK: :[[@LINE-11]]:5: note: the other access is here, and it may not be complete by then

//--- A barrier orders the ranks, but completes nothing.
static void run(int rank, int size) {
  create(1);
  MPI_Win_lock_all(0, win);
  if (rank == 0)
    MPI_Put(&out, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
  if (!FAULTY)
    MPI_Win_flush_all(win);
  MPI_Barrier(WORLD);
  if (rank == 1)
    MPI_Get(&in, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
  MPI_Win_unlock_all(win);
  MPI_Win_free(&win);
}
// CHECK: :[[@LINE-4]]:5: warning: with 2 ranks, 'MPI_Get' on rank 1 races with 'MPI_Put' on rank 0: both access the same bytes of rank 1's window [mpi-rma-race]
// CHECK: :[[@LINE-10]]:5: note: the other access is here

//--- A message orders only what comes before its send.
static void run(int rank, int size) {
  create(1);
  if (rank == 1)
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, WORLD, IGNORE);
  if (rank == 0 && FAULTY)
    MPI_Send(NULL, 0, MPI_INT, 1, 0, WORLD);
  if (rank < 2) {
    MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, win);
    MPI_Put(&out, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
    MPI_Win_unlock(0, win);
  }
  if (rank == 0 && !FAULTY)
    MPI_Send(NULL, 0, MPI_INT, 1, 0, WORLD);
  MPI_Win_free(&win);
}
// CHECK: :[[@LINE-7]]:5: warning: with 2 ranks, 'MPI_Put' on rank 1 races with 'MPI_Put' on rank 0: both access the same bytes of rank 0's window [mpi-rma-race]
// CHECK: :[[@LINE-8]]:5: note: the other access is here, and it may not be complete by then

//--- A broadcast does not hold back its root.
static void run(int rank, int size) {
  create(1);
  MPI_Win_lock_all(0, win);
  if (rank == 0)
    MPI_Put(&out, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  MPI_Win_flush_all(win);
  MPI_Bcast(&in, 1, MPI_INT, FAULTY ? 1 : 0, WORLD);
  if (rank == 1)
    MPI_Put(&out, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  MPI_Win_unlock_all(win);
  MPI_Win_free(&win);
}
// CHECK: :[[@LINE-4]]:5: warning: with 2 ranks, 'MPI_Put' on rank 1 races with 'MPI_Put' on rank 0: both access the same bytes of rank 0's window [mpi-rma-race]
// CHECK: :[[@LINE-9]]:5: note: the other access is here, and it may not be complete by then

//--- Ranks store to the same element of shared memory.
static void run(int rank, int size) {
  MPI_Aint bytes = rank == 0 ? size * sizeof(int) : 0;
  int unit;
  MPI_Win_allocate_shared(bytes, sizeof(int), MPI_INFO_NULL, WORLD, &cells,
                          &win);
  MPI_Win_shared_query(win, 0, &bytes, &unit, &cells);
  MPI_Win_fence(0, win);
  cells[FAULTY ? 0 : rank] = rank;
  MPI_Win_fence(0, win);
  in = cells[0];
  MPI_Win_free(&win);
}
// CHECK: :[[@LINE-5]]:3: warning: with 2 ranks, a store on rank 1 races with a store on rank 0: both access the same bytes of rank 0's window [mpi-rma-race]
// CHECK: :[[@LINE-6]]:3: note: the other access is here, and nothing orders the two
