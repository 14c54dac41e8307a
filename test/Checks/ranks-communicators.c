// Each communicator has its own ranks, messages and order of collectives.
// RUN: check-programs %s
#include "job.h"

int out, in;

//--- A message does not cross into a duplicate.
static void run(int rank, int size) {
  MPI_Comm copy;
  MPI_Comm_dup(WORLD, &copy);
  if (rank == 0)
    MPI_Send(&out, 1, MPI_INT, 1, 0, copy);
  if (rank == 1)
    MPI_Recv(&in, 1, MPI_INT, 0, 0, FAULTY ? WORLD : copy, IGNORE);
  MPI_Comm_free(&copy);
}
// CHECK: :[[@LINE-3]]:5: warning: with 2 ranks, rank 1 waits in 'MPI_Recv' for a message that rank 0 never sends [mpi-deadlock]
// CHECK: :[[@LINE-6]]:5: note: this message from rank 0 differs in its source, tag or communicator

//--- Collectives on two communicators wait for each other.
static void run(int rank, int size) {
  MPI_Comm copy;
  MPI_Comm_dup(WORLD, &copy);
  int swap = FAULTY && rank == 0;
  MPI_Barrier(swap ? copy : WORLD);
  MPI_Barrier(swap ? WORLD : copy);
  MPI_Comm_free(&copy);
}
// CHECK: :[[@LINE-4]]:3: warning: with 2 ranks, rank 0 waits in 'MPI_Barrier' for rank 1 to call it too, in a cycle (0 -> 1 -> 0) that never ends [mpi-deadlock]
// CHECK: :[[@LINE-5]]:3: note: rank 1 waits in 'MPI_Barrier'

//--- The halves of a split may differ, but not the ranks of one half.
static void run(int rank, int size) {
  MPI_Comm half;
  MPI_Comm_split(WORLD, FAULTY ? rank / 2 : rank % 2, rank, &half);
  MPI_Allreduce(&out, &in, 1, MPI_INT, rank % 2 ? MPI_MIN : MPI_MAX, half);
  MPI_Comm_free(&half);
}
// CHECK: :[[@LINE-3]]:3: warning: with 2 ranks, rank 0 calls 'MPI_Allreduce' with MPI_MAX, but rank 1 calls it with MPI_MIN [mpi-collective-mismatch]

//--- The key reverses the ranks of a node.
static void run(int rank, int size) {
  MPI_Comm node;
  int local, count;
  MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, -rank, MPI_INFO_NULL, &node);
  MPI_Comm_rank(node, &local);
  MPI_Comm_size(node, &count);
  if ((FAULTY ? rank : local) != 0)
    MPI_Send(&out, 1, MPI_INT, 0, 0, node);
  else
    for (int i = 1; i < count; ++i)
      MPI_Recv(&in, 1, MPI_INT, i, 0, node, IGNORE);
  MPI_Comm_free(&node);
}
// CHECK: :[[@LINE-3]]:7: warning: with 2 ranks, rank 0 waits in 'MPI_Recv' {{.*}} [mpi-deadlock]

//--- A group leaves out rank 0, which then misses a barrier of the world.
static void run(int rank, int size) {
  MPI_Group all, rest;
  MPI_Comm workers;
  int first = 0;
  MPI_Comm_group(WORLD, &all);
  MPI_Group_excl(all, 1, &first, &rest);
  MPI_Comm_create(WORLD, rest, &workers);
  if (workers != MPI_COMM_NULL) {
    MPI_Barrier(FAULTY ? WORLD : workers);
    MPI_Comm_free(&workers);
  }
  MPI_Group_free(&all);
  MPI_Group_free(&rest);
}
// CHECK: :[[@LINE-6]]:5: warning: with 2 ranks, rank 1 calls 'MPI_Barrier', but rank 0 never does [mpi-collective-mismatch]

//--- A shift along a periodic dimension is a ring.
static void run(int rank, int size) {
  MPI_Comm line;
  int periodic = FAULTY, prev, next;
  MPI_Cart_create(WORLD, 1, &size, &periodic, 0, &line);
  MPI_Cart_shift(line, 0, 1, &prev, &next);
  MPI_Recv(&in, 1, MPI_INT, prev, 0, line, IGNORE);
  MPI_Send(&out, 1, MPI_INT, next, 0, line);
  MPI_Comm_free(&line);
}
// CHECK: :[[@LINE-4]]:3: warning: with 2 ranks, rank 0 waits in 'MPI_Recv' for rank 1 to send, in a cycle (0 -> 1 -> 0) that never ends [mpi-deadlock]
// CHECK: :[[@LINE-5]]:3: note: rank 1 waits in 'MPI_Recv'

//--- The ranks of an intercommunicator name the other group.
static void run(int rank, int size) {
  MPI_Comm half, bridge;
  MPI_Comm_split(WORLD, rank % 2, rank, &half);
  MPI_Intercomm_create(half, 0, WORLD, 1 - rank % 2, 9, &bridge);
  if (rank == 0 && !FAULTY)
    MPI_Send(&out, 1, MPI_INT, 0, 0, bridge);
  if (rank == 1)
    MPI_Recv(&in, 1, MPI_INT, 0, 0, bridge, IGNORE);
  MPI_Comm_free(&bridge);
  MPI_Comm_free(&half);
}
// CHECK: :[[@LINE-4]]:5: warning: with 2 ranks, rank 1 waits in 'MPI_Recv' for a message that rank 0 never sends [mpi-deadlock]
