// A program that asks for its rank, in whatever function, is the whole job.
// RUN: check-findings %s
// RUN: mpi-tidy %s -- %mpi_flags -DONE_OF_SEVERAL | count 0
#include <mpi.h>

static void ask(int *rank) { MPI_Comm_rank(MPI_COMM_WORLD, rank); }

int main(int argc, char **argv) {
  int word;
  MPI_Init(&argc, &argv);
#ifndef ONE_OF_SEVERAL
  ask(&word);
#endif
  MPI_Recv(&word, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, rank 0 waits in 'MPI_Recv'
  return MPI_Finalize();
}
