// RUN: check-findings %s
#include <mpi.h>
#include <stdlib.h>

void address_of_own_count(const int *x, int n, int *all, const int *displs) {
  MPI_Allgatherv(x, n, MPI_INT, all, &n, displs, MPI_INT, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, 'MPI_Allgatherv' reads one element of 'n' for each rank, but the array has only 1 [mpi-vector-counts]
  // CHECK: :[[@LINE-3]]:45: note: 'n' is declared here
}

void one_rank_needs_one_count(const int *x, int n, int *all) {
  int zero = 0;
  MPI_Allgatherv(x, n, MPI_INT, all, &n, &zero, MPI_INT, MPI_COMM_SELF);
}

void first_displacement_unset(const int *x, int n, int *all, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  int counts[size], displs[size];
  MPI_Allgather(&n, 1, MPI_INT, counts, 1, MPI_INT, comm);
  for (int i = 1; i < size; ++i)
    displs[i] = i * 100;
  MPI_Allgatherv(x, n, MPI_INT, all, counts, displs, MPI_INT, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, 'MPI_Allgatherv' reads element 0 of 'displs', which was never set [mpi-vector-counts]
}

void prefix_sums_on_root(const int *x, int n, MPI_Comm comm) {
  int rank, size, total = 0, *counts = NULL, *displs = NULL, *all = NULL;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  if (rank == 0) {
    counts = malloc(size * sizeof *counts);
    displs = malloc(size * sizeof *displs);
  }
  MPI_Gather(&n, 1, MPI_INT, counts, 1, MPI_INT, 0, comm);
  if (rank == 0) {
    for (int i = 0; i < size; ++i) {
      displs[i] = total;
      total += counts[i];
    }
    all = malloc(total * sizeof *all);
  }
  MPI_Gatherv(x, n, MPI_INT, all, counts, displs, MPI_INT, 0, comm);
  free(all);
  free(displs);
  free(counts);
}

void own_count_shared(int *all, int n, const int *displs, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  int counts[size];
  counts[rank] = n;
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_INT, counts, 1, MPI_INT, comm);
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_INT, all, counts, displs, MPI_INT, comm);
}

void negative_count(int *all, const int *displs, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  int counts[size];
  for (int i = 0; i < size; ++i)
    counts[i] = i - 1;
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_INT, all, counts, displs, MPI_INT, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, 'MPI_Allgatherv' is given a negative count in element 0 of 'counts' [mpi-vector-counts]
}

void received_blocks_overlap(const int *x, int *all, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  int counts[size], zeros[size];
  for (int i = 0; i < size; ++i) {
    counts[i] = 2;
    zeros[i] = 0;
  }
  MPI_Alltoallv(x, counts, zeros, MPI_INT, all, counts, zeros, MPI_INT, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, 'MPI_Alltoallv' writes the blocks of ranks 0 and 1 over each other, because the displacements in 'zeros' are too close together [mpi-vector-counts]
}

void sent_blocks_overlap(const int *x, int *all, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  int counts[size], zeros[size], reversed[size];
  for (int i = 0; i < size; ++i) {
    counts[i] = 2;
    zeros[i] = 0;
    reversed[i] = 3 * (size - 1 - i);
  }
  MPI_Alltoallv(x, counts, zeros, MPI_INT, all, counts, reversed, MPI_INT, comm);
}

void displacements_in_bytes(const int *x, int n, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  int counts[size], displs[size], all[size * n];
  for (int i = 0; i < size; ++i) {
    counts[i] = n;
    displs[i] = i * n * sizeof(int);
  }
  MPI_Allgatherv(x, n, MPI_INT, all, counts, displs, MPI_INT, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, the block of rank 1 in 'MPI_Allgatherv' reaches past the end of 'all' [mpi-vector-counts]
}

void bytes_suit_the_w_form(const int *x, int n, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  int counts[size], displs[size], all[size * n];
  MPI_Datatype types[size];
  for (int i = 0; i < size; ++i) {
    counts[i] = n;
    displs[i] = i * n * sizeof(int);
    types[i] = MPI_INT;
  }
  MPI_Alltoallw(x, counts, displs, types, all, counts, displs, types, comm);
}

void remainder_spread(int *x, int n, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  int counts[size], displs[size], all[n];
  for (int i = 0; i < size; ++i) {
    counts[i] = n / size + (i < n % size);
    displs[i] = i ? displs[i - 1] + counts[i - 1] : 0;
  }
  MPI_Allgatherv(x, counts[rank], MPI_INT, all, counts, displs, MPI_INT, comm);
}

void one_entry_for_each_neighbour(const int *x, int *all, MPI_Comm ring) {
  int counts[2] = {1, 1}, displs[2] = {0, 1};
  MPI_Neighbor_allgatherv(x, 1, MPI_INT, all, counts, displs, MPI_INT, ring);
}
