// Fixed arrays that suit four ranks are too short for five.
// RUN: check-findings %s --config='{CheckOptions: {mpi-tidy.Ranks: "4,5"}}'
// RUN: mpi-tidy --config='{CheckOptions: {mpi-tidy.Ranks: 4}}' %s \
// RUN:   -- %mpi_flags | count 0
// RUN: mpi-tidy %s -- %mpi_flags | count 0
#include <mpi.h>
#include <stdlib.h>

void four_counts(const int *all, int *mine) {
  int counts[4] = {1, 1, 1, 1};
  MPI_Reduce_scatter(all, mine, counts, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:3: warning: with 5 ranks, 'MPI_Reduce_scatter' reads one count for each rank, but 'counts' holds 4 counts [mpi-reduce-scatter-counts]
  // CHECK: :[[@LINE-3]]:7: note: 'counts' is declared here
}

void eight_counts(const int *all, int *mine) {
  int counts[8] = {1, 1, 1, 1, 1, 1, 1, 1};
  MPI_Reduce_scatter(all, mine, counts, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
}

void four_requests(const int *x) {
  int size;
  MPI_Request reqs[4];
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  for (int i = 0; i < size; ++i)
    MPI_Isend(x, 1, MPI_INT, i, 0, MPI_COMM_WORLD, &reqs[i]);
    // CHECK: :[[@LINE-1]]:5: warning: with 5 ranks, 'MPI_Isend' is given 'reqs[i]', which lies outside its request array [mpi-request-array-bounds]
    // CHECK: :[[@LINE-5]]:15: note: the array is created here and has 4 elements
  MPI_Waitall(size, reqs, MPI_STATUSES_IGNORE);
}

void one_request_for_each_rank(const int *x) {
  int size;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Request *reqs = malloc(size * sizeof *reqs);
  for (int i = 0; i < size; ++i)
    MPI_Isend(x, 1, MPI_INT, i, 0, MPI_COMM_WORLD, &reqs[i]);
  MPI_Waitall(size, reqs, MPI_STATUSES_IGNORE);
  free(reqs);
}
