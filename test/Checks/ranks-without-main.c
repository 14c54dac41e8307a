// Without main, a caller may hold the counterpart of a message.
// RUN: check-findings %s
#include <mpi.h>

void sum_on_root(int *x, int *sum) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0)
    MPI_Reduce(x, sum, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-2]]:7: warning: ranks can take different branches here, and then only some of them call 'MPI_Reduce' [mpi-collective-mismatch]
}

void sum_in_both_branches(int *x) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0)
    MPI_Reduce(MPI_IN_PLACE, x, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  else
    MPI_Reduce(x, 0, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
}

void serve(MPI_Comm comm);

void counterpart_in_another_file(MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0)
    MPI_Barrier(comm);
  else
    serve(comm);
}

void own_root(int *x, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  MPI_Bcast(x, 1, MPI_INT, rank, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, rank 1 calls 'MPI_Bcast' with root 1, but rank 0 calls it with root 0 [mpi-collective-mismatch]
}

void given_root(int *x, int root, MPI_Comm comm) {
  MPI_Bcast(x, 1, MPI_INT, root, comm);
}

void receive_only(int *x, MPI_Comm comm) {
  MPI_Recv(x, 1, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
}

void send_only(int *x, MPI_Comm comm) { MPI_Send(x, 1, MPI_INT, 0, 0, comm); }
