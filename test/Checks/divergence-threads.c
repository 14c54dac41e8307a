// Each thread of a region makes the collectives in it.
// RUN: check-findings %s --extra-arg=-fopenmp
#include <mpi.h>

int me;
void start(void) { MPI_Comm_rank(MPI_COMM_WORLD, &me); }

void two_threads_for_two_calls(void) {
  if (me == 0) {
#pragma omp parallel num_threads(2)
#pragma omp critical
    MPI_Barrier(MPI_COMM_WORLD);
  } else {
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Barrier(MPI_COMM_WORLD);
  }
}

void threads_of_the_root_alone(void) {
  if (me == 0) {
    // CHECK: :[[@LINE-1]]:7: warning: ranks can take different branches
#pragma omp parallel num_threads(2)
#pragma omp critical
    MPI_Barrier(MPI_COMM_WORLD);
  }
}
