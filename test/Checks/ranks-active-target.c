// Races in fence and post/start epochs, and windows that differ in size.
// RUN: check-programs %s
#include "job.h"

int *cells, out = 1, in;
MPI_Win win;

static void create(int count) {
  MPI_Win_allocate(count * sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD,
                   &cells, &win);
}

//--- Two ranks put to the same element.
static void run(int rank, int size) {
  create(size);
  MPI_Win_fence(0, win);
  MPI_Put(&out, 1, MPI_INT, 0, FAULTY ? 0 : rank, 1, MPI_INT, win);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}
// CHECK: :[[@LINE-4]]:3: warning: with 2 ranks, 'MPI_Put' on rank 1 races with 'MPI_Put' on rank 0: both access the same bytes of rank 0's window [mpi-rma-race]
// CHECK: :[[@LINE-5]]:3: note: the other access is here, and it may not be complete by then

//--- The target loads an element that is being updated.
static void run(int rank, int size) {
  create(2);
  MPI_Win_fence(0, win);
  if (rank == 0)
    MPI_Put(&out, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
  if (rank == 1)
    in = cells[FAULTY ? 0 : 1];
  MPI_Win_fence(0, win);
  in = cells[0];
  MPI_Win_free(&win);
}
// CHECK: :[[@LINE-5]]:10: warning: with 2 ranks, a load on rank 1 races with 'MPI_Put' on rank 0: both access the same bytes of rank 1's window [mpi-rma-race]
// CHECK: :[[@LINE-8]]:5: note: the other access is here, and it may not be complete by then

//--- Accumulates are atomic only with the same operation.
static void run(int rank, int size) {
  MPI_Op op = FAULTY && rank == 0 ? MPI_MAX : MPI_SUM;
  create(1);
  MPI_Win_fence(0, win);
  MPI_Accumulate(&out, 1, MPI_INT, 0, 0, 1, MPI_INT, op, win);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}
// CHECK: :[[@LINE-4]]:3: warning: with 2 ranks, 'MPI_Accumulate' on rank 1 races with 'MPI_Accumulate' on rank 0: both access the same bytes of rank 0's window [mpi-rma-race]
// CHECK: :[[@LINE-5]]:3: note: the other access is here, and the two differ in their operation, datatype or alignment

//--- An atomic read may run beside accumulates, but a get may not.
static void run(int rank, int size) {
  create(1);
  MPI_Win_fence(0, win);
  if (rank != 0)
    MPI_Accumulate(&out, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, win);
  else if (FAULTY)
    MPI_Get(&in, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  else
    MPI_Fetch_and_op(NULL, &in, MPI_INT, 0, 0, MPI_NO_OP, win);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}
// CHECK: :[[@LINE-8]]:5: warning: with 2 ranks, 'MPI_Accumulate' on rank 1 races with 'MPI_Get' on rank 0: both access the same bytes of rank 0's window [mpi-rma-race]
// CHECK: :[[@LINE-7]]:5: note: the other access is here, and it may not be complete by then

//--- The target loads before its wait.
static void run(int rank, int size) {
  MPI_Group all, peer;
  int other = rank == 0;
  create(1);
  MPI_Comm_group(WORLD, &all);
  MPI_Group_incl(all, 1, &other, &peer);
  if (rank == 0) {
    MPI_Win_start(peer, 0, win);
    MPI_Put(&out, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
    MPI_Win_complete(win);
  } else if (rank == 1) {
    MPI_Win_post(peer, 0, win);
    if (FAULTY)
      in = cells[0];
    MPI_Win_wait(win);
    in = cells[0];
  }
  MPI_Group_free(&peer);
  MPI_Group_free(&all);
  MPI_Win_free(&win);
}
// CHECK: :[[@LINE-13]]:5: warning: with 2 ranks, 'MPI_Put' on rank 0 races with a load on rank 1: both access the same bytes of rank 1's window [mpi-rma-race]
// CHECK: :[[@LINE-9]]:12: note: the other access is here, and nothing orders the two

//--- All ranks wait before they complete.
static void run(int rank, int size) {
  MPI_Group all;
  create(1);
  MPI_Comm_group(WORLD, &all);
  MPI_Win_post(all, 0, win);
  MPI_Win_start(all, 0, win);
  if (FAULTY)
    MPI_Win_wait(win);
  MPI_Win_complete(win);
  if (!FAULTY)
    MPI_Win_wait(win);
  MPI_Group_free(&all);
  MPI_Win_free(&win);
}
// CHECK: :[[@LINE-7]]:5: warning: with 2 ranks, rank 0 waits in 'MPI_Win_wait' {{.*}} [mpi-deadlock]
// CHECK: :[[@LINE-8]]:5: note: rank 1 waits in 'MPI_Win_wait'

//--- A put fits the window of its origin, but not that of its target.
static void run(int rank, int size) {
  create(rank == 0 ? 8 : 2);
  MPI_Win_fence(0, win);
  if (rank == 0)
    MPI_Put(&out, 1, MPI_INT, 1, FAULTY ? 2 : 1, 1, MPI_INT, win);
  if (rank == 1)
    MPI_Put(&out, 1, MPI_INT, 0, 7, 1, MPI_INT, win);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}
// CHECK: :[[@LINE-6]]:5: warning: with 2 ranks, on rank 0, 'MPI_Put' reaches past the end of 'win' at rank 1: it needs 12 bytes, and the window has 8 [mpi-rma-window]
// CHECK: :[[@LINE-113]]:3: note: the window is created here, with its size in bytes
