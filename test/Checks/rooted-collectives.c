// From main, the root of a collective is known to make the call too.
// RUN: check-findings %s
#include <mpi.h>
#include <stdlib.h>

static void gather_into_scalar(int x) {
  int all;
  MPI_Gather(&x, 1, MPI_INT, &all, 1, MPI_INT, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Gather' writes past the end of 'all' [mpi-buffer-size]
  // CHECK: :[[@LINE+30]]:3: note: in this call
  // CHECK: :[[@LINE-3]]:3: note: the count is per rank, so the buffer must hold that many elements for every rank
  // CHECK: :[[@LINE-5]]:7: note: 'all' is declared here
}

static void gather_into_array(int x, int size) {
  int all[size];
  MPI_Gather(&x, 1, MPI_INT, all, 1, MPI_INT, 0, MPI_COMM_WORLD);
}

static void reduce_onto_itself(int x) {
  MPI_Reduce(&x, &x, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Reduce' is given 'x', a receive buffer that overlaps the send buffer; use MPI_IN_PLACE [mpi-invalid-argument]
}

static void reduce_in_place(int x, int rank) {
  MPI_Reduce(rank ? &x : MPI_IN_PLACE, &x, 1, MPI_INT, MPI_SUM, 0,
             MPI_COMM_WORLD);
}

// Only ranks other than the root call this.
void contribute(int x) {
  MPI_Gatherv(&x, 1, MPI_INT, NULL, NULL, NULL, MPI_INT, 0, MPI_COMM_WORLD);
}

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  gather_into_scalar(rank);
  gather_into_array(rank, size);
  reduce_onto_itself(rank);
  reduce_in_place(rank, rank);
  MPI_Finalize();
}
