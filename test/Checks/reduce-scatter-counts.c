// RUN: check-findings %s
#include <mpi.h>
#include <stdlib.h>

static int size_of(MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  return size;
}

static int rank_in(MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  return rank;
}

void one_count_for_world(const int *all, int *mine, int n) {
  MPI_Reduce_scatter(all, mine, &n, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, 'MPI_Reduce_scatter' reads one count for each rank, but 'n' holds 1 count [mpi-reduce-scatter-counts]
  // CHECK: :[[@LINE-3]]:57: note: 'n' is declared here
}

void one_count_for_self(const int *all, int *mine, int n) {
  MPI_Reduce_scatter(all, mine, &n, MPI_INT, MPI_SUM, MPI_COMM_SELF);
}

void fewer_counts_than_required_size(const int *all, int *mine, MPI_Comm comm) {
  int counts[3] = {2, 0, 1};
  if (size_of(comm) != 4)
    MPI_Abort(comm, 1);
  MPI_Reduce_scatter(all, mine, counts, MPI_INT, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 4 ranks, 'MPI_Reduce_scatter' reads one count for each rank, but 'counts' holds 3 counts [mpi-reduce-scatter-counts]
  // CHECK: :[[@LINE-5]]:7: note: 'counts' is declared here
}

void as_many_counts_as_required_size(const int *all, int *mine, MPI_Comm comm) {
  int counts[3] = {2, 0, 1};
  if (size_of(comm) != 3)
    MPI_Abort(comm, 1);
  MPI_Reduce_scatter(all, mine, counts, MPI_INT, MPI_SUM, comm);
}

void only_own_count_set(const int *all, int *mine, MPI_Comm comm) {
  int *counts = malloc(size_of(comm) * sizeof *counts);
  counts[rank_in(comm)] = 1;
  MPI_Reduce_scatter(all, mine, counts, MPI_INT, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, element 1 of 'counts' is not set on rank 0, but 'MPI_Reduce_scatter' reads every count on every rank [mpi-reduce-scatter-counts]
  // CHECK: :[[@LINE-4]]:17: note: the memory is allocated here
  free(counts);
}

void own_counts_gathered(const int *all, int *mine, MPI_Comm comm) {
  int *counts = malloc(size_of(comm) * sizeof *counts);
  int own = rank_in(comm) + 1;
  MPI_Allgather(&own, 1, MPI_INT, counts, 1, MPI_INT, comm);
  MPI_Reduce_scatter(all, mine, counts, MPI_INT, MPI_SUM, comm);
  free(counts);
}

void counts_set_on_root(const int *all, int *mine, MPI_Comm comm) {
  int size = size_of(comm), *counts = malloc(size * sizeof *counts);
  if (rank_in(comm) == 0)
    for (int i = 0; i < size; ++i)
      counts[i] = 1;
  MPI_Reduce_scatter(all, mine, counts, MPI_INT, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, element 0 of 'counts' is not set on rank 1, but 'MPI_Reduce_scatter' reads every count on every rank [mpi-reduce-scatter-counts]
  // CHECK: :[[@LINE-6]]:39: note: the memory is allocated here
  free(counts);
}

void counts_broadcast_from_root(const int *all, int *mine, MPI_Comm comm) {
  int size = size_of(comm), *counts = malloc(size * sizeof *counts);
  if (rank_in(comm) == 0)
    for (int i = 0; i < size; ++i)
      counts[i] = 1;
  MPI_Bcast(counts, size, MPI_INT, 0, comm);
  MPI_Reduce_scatter(all, mine, counts, MPI_INT, MPI_SUM, comm);
  free(counts);
}

void counts_follow_rank(const int *all, int *mine, MPI_Comm comm) {
  int size = size_of(comm), *counts = malloc(size * sizeof *counts);
  for (int i = 0; i < size; ++i)
    counts[i] = rank_in(comm) + 1;
  MPI_Reduce_scatter(all, mine, counts, MPI_INT, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, 'MPI_Reduce_scatter' needs the same counts on all ranks, but element 0 of 'counts' is 1 on rank 0 and 2 on rank 1 [mpi-reduce-scatter-counts]
  // CHECK: :[[@LINE-5]]:39: note: the memory is allocated here
  free(counts);
}

void counts_go_below_zero(const int *all, int *mine, MPI_Comm comm) {
  int size = size_of(comm), *counts = malloc(size * sizeof *counts);
  for (int i = 0; i < size; ++i)
    counts[i] = i - 1;
  MPI_Reduce_scatter(all, mine, counts, MPI_INT, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, 'MPI_Reduce_scatter' is given a negative count in element 0 of 'counts' [mpi-reduce-scatter-counts]
  // CHECK: :[[@LINE-5]]:39: note: the memory is allocated here
  free(counts);
}

void counts_follow_index(const int *all, int *mine, MPI_Comm comm) {
  int size = size_of(comm), *counts = malloc(size * sizeof *counts);
  for (int i = 0; i < size; ++i)
    counts[i] = i;
  MPI_Reduce_scatter(all, mine, counts, MPI_INT, MPI_SUM, comm);
  free(counts);
}

void send_buffer_holds_one_block(int *mine, int n, MPI_Comm comm) {
  int *all = calloc(n, sizeof *all);
  MPI_Reduce_scatter_block(all, mine, n, MPI_INT, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, 'MPI_Reduce_scatter_block' needs room for one block for each rank, but 'all' is too small [mpi-reduce-scatter-counts]
  // CHECK: :[[@LINE-3]]:14: note: the memory is allocated here
  free(all);
}

void send_buffer_holds_all_blocks(int *mine, int n, MPI_Comm comm) {
  int *all = calloc(n * size_of(comm), sizeof *all);
  MPI_Reduce_scatter_block(all, mine, n, MPI_INT, MPI_SUM, comm);
  free(all);
}

void receive_buffer_below_share(const int *all, MPI_Comm comm) {
  int mine[3];
  MPI_Reduce_scatter_block(all, mine, 4, MPI_INT, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, 'MPI_Reduce_scatter_block' needs room for the share of rank 0, but 'mine' holds 3 elements, not 4 [mpi-reduce-scatter-counts]
  // CHECK: :[[@LINE-3]]:7: note: 'mine' is declared here
}

void receive_buffer_holds_share(const int *all, MPI_Comm comm) {
  int mine[4];
  MPI_Reduce_scatter_block(all, mine, 4, MPI_INT, MPI_SUM, comm);
}

void in_place_with_one_block(MPI_Comm comm) {
  int *data = calloc(4, sizeof *data);
  MPI_Reduce_scatter_block(MPI_IN_PLACE, data, 4, MPI_INT, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, 'MPI_Reduce_scatter_block' needs room for one block for each rank, but 'data' holds 4 elements, not 8 [mpi-reduce-scatter-counts]
  // CHECK: :[[@LINE-3]]:15: note: the memory is allocated here
  free(data);
}

void in_place_with_all_blocks(MPI_Comm comm) {
  int *data = calloc(4 * size_of(comm), sizeof *data);
  MPI_Reduce_scatter_block(MPI_IN_PLACE, data, 4, MPI_INT, MPI_SUM, comm);
  free(data);
}

void nonblocking_block_differs(const int *all, int *mine, MPI_Comm comm) {
  MPI_Request req;
  int n = rank_in(comm) + 1;
  MPI_Ireduce_scatter_block(all, mine, n, MPI_INT, MPI_SUM, comm, &req);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, 'MPI_Ireduce_scatter_block' needs the same counts on all ranks, but 'n' is 1 on rank 0 and 2 on rank 1 [mpi-reduce-scatter-counts]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void nonblocking_block_made_common(const int *all, int *mine, MPI_Comm comm) {
  MPI_Request req;
  int n = rank_in(comm) + 1;
  MPI_Allreduce(MPI_IN_PLACE, &n, 1, MPI_INT, MPI_MAX, comm);
  MPI_Ireduce_scatter_block(all, mine, n, MPI_INT, MPI_SUM, comm, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

// The first n % size ranks take one element more, so the counts are equal only
// if the size divides n.
void division_may_leave_remainder(const int *all, int *mine, int n) {
  int size = size_of(MPI_COMM_WORLD), rank = rank_in(MPI_COMM_WORLD);
  int share = n / size + (rank < n % size);
  MPI_Reduce_scatter_block(all, mine, share, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:3: warning: with 2 ranks, 'MPI_Reduce_scatter_block' needs the same counts on all ranks, but 'share' depends on the caller's rank [mpi-reduce-scatter-counts]
}

void division_is_guarded(const int *all, int *mine, int n) {
  int size = size_of(MPI_COMM_WORLD), rank = rank_in(MPI_COMM_WORLD);
  if (n % size != 0)
    MPI_Abort(MPI_COMM_WORLD, 1);
  int share = n / size + (rank < n % size);
  MPI_Reduce_scatter_block(all, mine, share, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
}
