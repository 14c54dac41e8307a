// A run that is cut short still reports what no other path could put right.
// RUN: exits 1 mpi-tidy %s --config='{CheckOptions: {mpi-tidy.MaxSteps: 300}}' -- %mpi_flags 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
#include <mpi.h>
#define TEN(x) x x x x x x x x x x

void exchange(double *data, int first, int second, int third) {
  if (first && second && third) {
    MPI_Send(data, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
    // CHECK: [[@LINE+1]]:5: warning: {{.*}} [mpi-buffer-type]
    MPI_Send(data, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
  }
  TEN(TEN(TEN(MPI_Barrier(MPI_COMM_WORLD);)))
}
// CHECK: 1 function cut short
