// Ranks that disagree on a collective.
// RUN: check-programs %s
#include "job.h"

int out[64], in[64];

//--- The order differs.
static void run(int rank, int size) {
  if (rank == 0 && FAULTY)
    MPI_Barrier(WORLD);
  MPI_Bcast(out, 1, MPI_INT, 0, WORLD);
  if (rank != 0 || !FAULTY)
    MPI_Barrier(WORLD);
}
// CHECK: :[[@LINE-4]]:3: warning: with 2 ranks, rank 1 calls 'MPI_Bcast' where rank 0 calls 'MPI_Barrier' [mpi-collective-mismatch]
// CHECK: :[[@LINE-6]]:5: note: the call of rank 0 is here

//--- The root differs. Matching calls may be in different branches.
static void run(int rank, int size) {
  if (rank == 0)
    MPI_Bcast(out, 1, MPI_INT, 0, WORLD);
  else
    MPI_Bcast(in, 1, MPI_INT, FAULTY ? rank : 0, WORLD);
}
// CHECK: :[[@LINE-2]]:5: warning: with 2 ranks, rank 1 calls 'MPI_Bcast' with root 1, but rank 0 calls it with root 0 [mpi-collective-mismatch]
// CHECK: :[[@LINE-5]]:5: note: the call of rank 0 is here

//--- The operation differs.
static void run(int rank, int size) {
  MPI_Op op = rank == 0 && FAULTY ? MPI_MAX : MPI_SUM;
  MPI_Allreduce(out, in, 1, MPI_INT, op, WORLD);
}
// CHECK: :[[@LINE-2]]:3: warning: with 2 ranks, rank 1 calls 'MPI_Allreduce' with MPI_SUM, but rank 0 calls it with MPI_MAX [mpi-collective-mismatch]

//--- The types differ, though their sizes are equal.
static void run(int rank, int size) {
  float real;
  if (rank == 0 || !FAULTY)
    MPI_Bcast(out, 1, MPI_INT, 0, WORLD);
  else
    MPI_Bcast(&real, 1, MPI_FLOAT, 0, WORLD);
}
// CHECK: :[[@LINE-2]]:5: warning: with 2 ranks, 'MPI_Bcast' on rank 1 expects MPI_FLOAT, but rank 0 sends MPI_INT [mpi-collective-mismatch]
// CHECK: :[[@LINE-5]]:5: note: rank 0 sends the data here

//--- A collective may not offer more room than is sent.
static void run(int rank, int size) {
  int *all = malloc(3 * size * sizeof *all);
  MPI_Gather(out, 2, MPI_INT, all, FAULTY ? 3 : 2, MPI_INT, 0, WORLD);
  free(all);
}
// CHECK: :[[@LINE-3]]:3: warning: with 2 ranks, 'MPI_Gather' on rank 0 expects 12 bytes, but rank 0 itself sends 8 bytes [mpi-collective-mismatch]

//--- A nonblocking collective does not match a blocking one.
static void run(int rank, int size) {
  MPI_Request req = MPI_REQUEST_NULL;
  if (rank == 0 || !FAULTY)
    MPI_Ibarrier(WORLD, &req);
  else
    MPI_Barrier(WORLD);
  MPI_Wait(&req, IGNORE);
}
// CHECK: :[[@LINE-3]]:5: warning: with 2 ranks, rank 1 calls 'MPI_Barrier' where rank 0 calls 'MPI_Ibarrier' [mpi-collective-mismatch]
// CHECK: :[[@LINE-6]]:5: note: the call of rank 0 is here

//--- The number of iterations depends on the rank.
static void run(int rank, int size) {
  for (int i = FAULTY ? rank : 0; i < 3; ++i)
    MPI_Allreduce(out, in, 1, MPI_INT, MPI_SUM, WORLD);
}
// CHECK: :[[@LINE-2]]:5: warning: with 2 ranks, rank 0 calls 'MPI_Allreduce', but rank 1 never does [mpi-collective-mismatch]

//--- The root's counts disagree with what is sent.
static void run(int rank, int size) {
  int *counts = malloc(size * sizeof(int)), *at = malloc(size * sizeof(int));
  int *all = malloc(2 * size * sizeof(int)), mine = 1 + rank % 2;
  for (int i = 0; i < size; ++i) {
    counts[i] = FAULTY ? mine : 1 + i % 2;
    at[i] = 2 * i;
  }
  MPI_Gatherv(out, mine, MPI_INT, all, counts, at, MPI_INT, 0, WORLD);
}
// CHECK: :[[@LINE-2]]:3: warning: with 2 ranks, 'MPI_Gatherv' on rank 0 expects 4 bytes, but rank 1 sends 8 bytes [mpi-collective-mismatch]

//--- The counts of a reduce-scatter differ until they are broadcast.
static void run(int rank, int size) {
  int *counts = malloc(size * sizeof(int));
  int *all = calloc(2 * size, sizeof(int));
  for (int i = 0; i < size; ++i)
    counts[i] = rank == 0 ? 2 : 1;
  if (!FAULTY)
    MPI_Bcast(counts, size, MPI_INT, 0, WORLD);
  MPI_Reduce_scatter(all, in, counts, MPI_INT, MPI_SUM, WORLD);
}
// CHECK: :[[@LINE-2]]:3: warning: with 2 ranks, 'MPI_Reduce_scatter' needs the same counts on all ranks, but element 0 of 'counts' is 2 on rank 0 and 1 on rank 1 [mpi-reduce-scatter-counts]
// CHECK: :[[@LINE-9]]:17: note: the memory is allocated here
