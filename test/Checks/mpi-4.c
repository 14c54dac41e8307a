// Large-count, persistent collective and partitioned routines.
// REQUIRES: mpich
// RUN: check-findings %s
#include <mpi.h>
#include <stdlib.h>

void large_count_lost(const int *x, MPI_Count n, int to) {
  MPI_Request req;
  MPI_Isend_c(x, n, MPI_INT, to, 0, MPI_COMM_WORLD, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the send that 'MPI_Isend_c' starts in 'req' is never completed [mpi-request-discarded]
  // CHECK: :[[@LINE+1]]:1: note: its last handle goes out of scope here
}

void large_count_completed(const int *x, MPI_Count n, int to) {
  MPI_Request req;
  PMPI_Isend_c(x, n, MPI_INT, to, 0, MPI_COMM_WORLD, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void exchange_lost(int *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  MPI_Isendrecv_replace(x, 1, MPI_INT, peer, 0, peer, 0, comm, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the exchange that 'MPI_Isendrecv_replace' starts in 'req' is never completed [mpi-request-discarded]
  // CHECK: :[[@LINE+1]]:1: note: its last handle goes out of scope here
}

void exchange_completed(int *x, int peer, MPI_Comm comm) {
  MPI_Request req;
  MPI_Isendrecv_replace(x, 1, MPI_INT, peer, 0, peer, 0, comm, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void persistent_collective_freed_active(MPI_Comm comm) {
  MPI_Request req;
  MPI_Barrier_init(comm, MPI_INFO_NULL, &req);
  MPI_Start(&req);
  MPI_Request_free(&req);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Request_free' is given 'req', but an active collective cannot be freed; wait for it instead [mpi-request-misuse]
  // CHECK: :[[@LINE-3]]:3: note: the collective is started here
}

void persistent_collective_freed_inactive(MPI_Comm comm) {
  MPI_Request req;
  MPI_Barrier_init(comm, MPI_INFO_NULL, &req);
  MPI_Start(&req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Request_free(&req);
}

void partitioned_freed_active(int *x, int to, MPI_Comm comm) {
  MPI_Request req;
  MPI_Psend_init(x, 2, 8, MPI_INT, to, 0, comm, MPI_INFO_NULL, &req);
  MPI_Start(&req);
  MPI_Pready_range(0, 1, req);
  MPI_Request_free(&req);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Request_free' is given 'req', but an active partitioned send cannot be freed; wait for it instead [mpi-request-misuse]
  // CHECK: :[[@LINE-4]]:3: note: the partitioned send is started here
}

void partitioned_freed_inactive(int *x, int to, MPI_Comm comm) {
  MPI_Request req;
  MPI_Psend_init(x, 2, 8, MPI_INT, to, 0, comm, MPI_INFO_NULL, &req);
  MPI_Start(&req);
  MPI_Pready_range(0, 1, req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Request_free(&req);
}

void one_large_count(const int *all, int *mine, MPI_Comm comm) {
  MPI_Count count = 1;
  MPI_Reduce_scatter_c(all, mine, &count, MPI_INT, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, 'MPI_Reduce_scatter_c' reads one count for each rank, but 'count' holds 1 count [mpi-reduce-scatter-counts]
  // CHECK: :[[@LINE-3]]:13: note: 'count' is declared here
}

void large_count_for_each_rank(const int *all, int *mine, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  MPI_Count *counts = malloc(size * sizeof *counts);
  for (int i = 0; i < size; ++i)
    counts[i] = 1;
  MPI_Reduce_scatter_c(all, mine, counts, MPI_INT, MPI_SUM, comm);
  free(counts);
}

void persistent_block_differs(const int *all, int *mine, MPI_Comm comm) {
  int rank;
  MPI_Request req;
  MPI_Comm_rank(comm, &rank);
  MPI_Reduce_scatter_block_init(all, mine, rank + 1, MPI_INT, MPI_SUM, comm,
                                MPI_INFO_NULL, &req);
  // CHECK: :[[@LINE-2]]:3: warning: with 2 ranks, 'MPI_Reduce_scatter_block_init' needs the same counts on all ranks, but 'rank + 1' is 1 on rank 0 and 2 on rank 1 [mpi-reduce-scatter-counts]
  MPI_Request_free(&req);
}

void persistent_block_agrees(const int *all, int *mine, MPI_Comm comm) {
  MPI_Request req;
  MPI_Reduce_scatter_block_init(all, mine, 2, MPI_INT, MPI_SUM, comm,
                                MPI_INFO_NULL, &req);
  MPI_Request_free(&req);
}

void partitioned_wildcards(int *x, MPI_Request *req, MPI_Comm comm) {
  MPI_Precv_init(x, 2, 1, MPI_INT, 0, MPI_ANY_TAG, comm, MPI_INFO_NULL, req);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Precv_init' is given MPI_ANY_TAG, which partitioned communication may not use [mpi-invalid-argument]
  MPI_Precv_init(x + 2, 2, 1, MPI_INT, MPI_ANY_SOURCE, 0, comm, MPI_INFO_NULL,
                 req + 1);
  // CHECK: :[[@LINE-2]]:3: warning: 'MPI_Precv_init' is given MPI_ANY_SOURCE, which partitioned communication may not use [mpi-invalid-argument]
  MPI_Precv_init(x + 4, 2, 1, MPI_INT, 0, 0, comm, MPI_INFO_NULL, req + 2);
}
