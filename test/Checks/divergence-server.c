// The other ranks serve the root until it tells them to exit.
// RUN: check-findings %s --extra-arg=-DSILENT_ROOT
// RUN: mpi-tidy %s -- %mpi_flags
#include <mpi.h>
#include <stdlib.h>

int me;
void serve(int request);

void start_server(void) {
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [mpi-collective-mismatch]
  if (me == 0)
    return;
  for (;;) {
    int request;
    MPI_Bcast(&request, 1, MPI_INT, 0, MPI_COMM_WORLD);
    if (!request)
      exit(0);
    serve(request);
  }
}

void ask_server(int request) {
#ifndef SILENT_ROOT
  if (me == 0)
    MPI_Bcast(&request, 1, MPI_INT, 0, MPI_COMM_WORLD);
#endif
}
