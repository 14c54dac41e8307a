// Past a limit, one function is given up and the others are still checked.
// DEFINE: %{run} = mpi-tidy %s --extra-arg=-w --config
// RUN: check-findings %s
// RUN: exits 1 %{run}='{CheckOptions: {mpi-tidy.MaxSteps: 60}}' -- %mpi_flags 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STEPS --implicit-check-not=warning:
// RUN: exits 1 %{run}='{CheckOptions: {mpi-tidy.MaxCallDepth: 1}}' -- %mpi_flags 2>&1 | grep ' 2 findings'
// RUN: exits 1 %{run}='{CheckOptions: {mpi-tidy.MaxCalleeSteps: 1}}' -- %mpi_flags 2>&1 | grep ' 2 findings'
// RUN: exits 2 %{run}='{CheckOptions: {mpi-tidy.MaxCallDepth: 0}}' -- %mpi_flags 2>&1 \
// RUN:   | grep "'0' is not a number from 1 to 64"
#include <mpi.h>
#define START(r) MPI_Isend(data, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, r)

void brief(int *data) {
  MPI_Request r;
  // STEPS: [[@LINE+2]]:3: warning:
  // CHECK: [[@LINE+1]]:3: warning: the send
  START(&r);
}

void lengthy(int *data, int waits) {
  MPI_Request r;
  for (int i = 0; i < 20; i++)
    MPI_Barrier(MPI_COMM_WORLD);
  // CHECK: [[@LINE+1]]:3: warning: the send
  START(&r);
  if (waits)
    MPI_Wait(&r, MPI_STATUS_IGNORE);
}

static void start(int *data, MPI_Request *r) { START(r); }

void calling(int *data, int waits) {
  MPI_Request r;
  // STEPS: [[@LINE+2]]:3: warning:
  // CHECK: [[@LINE+1]]:3: warning: the send
  start(data, &r);
  if (waits)
    MPI_Wait(&r, MPI_STATUS_IGNORE);
}
// STEPS: 1 function cut short
