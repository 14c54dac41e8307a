// A long function that reaches MPI only to exit is treated as one without MPI.
// RUN: check-findings %s
// RUN: exits 1 mpi-tidy --stats %s -- %mpi_flags 2>&1 | grep ' 1 .*reach MPI only to exit'
#include <mpi.h>
#define TEN(x) x x x x x x x x x x
#define COMPUTE TEN(TEN(TEN(*sum += 1;)))

static void fail(void) {
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

void lengthy(int *sum) {
  if (!sum)
    fail();
  COMPUTE
}

static void brief(int *sum) {
  if (!sum)
    fail();
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} [mpi-buffer-in-flight]
  *sum = 0;
}

void lengthy_with_mpi(int *sum) {
  MPI_Request r;
  COMPUTE
  // CHECK: [[@LINE+1]]:3: warning: the collective
  MPI_Ibarrier(MPI_COMM_WORLD, &r);
}

void faulty(int *sum) {
  MPI_Request r;
  MPI_Isend(sum, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &r);
  brief(sum);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
}

void correct(int *sum) {
  MPI_Request r;
  int copy = *sum;
  MPI_Isend(&copy, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &r);
  brief(sum);
  lengthy(sum);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
}
