// --ranks picks the jobs, and --stats says how far each got.
// DEFINE: %{run} = mpi-tidy --stats %s --extra-arg=-I%root/test/Inputs
// RUN: %{run} --ranks=2 -- %mpi_flags -DPEER=0 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TWO
// RUN: exits 1 %{run} --ranks=3 -- %mpi_flags -DPEER=0 2>&1 \
// RUN:   | FileCheck %s --check-prefix=THREE
// RUN: %{run} --ranks=2 -- %mpi_flags '-DPEER=rand()' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNKNOWN
#include "job.h"

static void run(int rank, int size) {
  int x = 0;
  for (int step = 0; step < 1000000; ++step)
    MPI_Barrier(WORLD);
  if (rank == 0)
    MPI_Send(&x, 1, MPI_INT, 1, 0, WORLD);
  else
    MPI_Recv(&x, 1, MPI_INT, PEER, 0, WORLD, IGNORE);
  // THREE: :[[@LINE-1]]:5: warning: with 3 ranks, rank 2 waits in 'MPI_Recv' for a message that rank 0 never sends [mpi-deadlock]
}

// TWO: 1 rank runs finished
// TWO: 2 rank runs: loops cut short
// THREE: 1 rank runs ended by an abort or a fault
// UNKNOWN: 1 rank runs stopped by a rank argument of unknown value
