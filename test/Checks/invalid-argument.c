// RUN: check-findings %s
#include <mpi.h>
#include <stddef.h>

void bad_envelopes(int *x, MPI_Comm comm) {
  MPI_Send(x, -1, MPI_INT, 0, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' is given '-1', a negative count [mpi-invalid-argument]
  MPI_Send(x, 1, MPI_INT, -1, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' is given '-1', a negative rank [mpi-invalid-argument]
  MPI_Send(x, 1, MPI_INT, MPI_ANY_SOURCE, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' is given MPI_ANY_SOURCE, which only a receive or probe may use [mpi-invalid-argument]
  MPI_Send(x, 1, MPI_INT, 0, -1, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' is given '-1', a negative tag [mpi-invalid-argument]
  MPI_Send(x, 1, MPI_INT, 0, MPI_ANY_TAG, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' is given MPI_ANY_TAG, which only a receive or probe may use [mpi-invalid-argument]
  MPI_Send(x, 1, MPI_INT, 0, MPI_TAG_UB, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' is given {{.*}}MPI_TAG_UB{{.*}} the key of the largest tag and not its value [mpi-invalid-argument]
}

void good_envelopes(int *x, MPI_Comm comm) {
  MPI_Status status;
  MPI_Send(x, 0, MPI_INT, MPI_PROC_NULL, 32767, comm);
  MPI_Recv(x, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &status);
  MPI_Send(x, 1, MPI_INT, status.MPI_SOURCE, status.MPI_TAG, comm);
}

void last_rank_is_size(int *x, MPI_Comm comm) {
  int size;
  MPI_Comm_size(comm, &size);
  MPI_Bcast(x, 1, MPI_INT, size, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Bcast' is given 'size', a rank that is not below the size of the communicator [mpi-invalid-argument]
}

void left_neighbour_of_first_rank(int *x, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0)
    MPI_Send(x, 1, MPI_INT, rank - 1, 0, comm);
    // CHECK: :[[@LINE-1]]:5: warning: 'MPI_Send' is given 'rank - 1', a negative rank [mpi-invalid-argument]
}

void neighbours_in_range(int *x, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  int left = rank - 1, right = rank + 1;
  if (left < 0)
    left = MPI_PROC_NULL;
  if (right == size)
    right = MPI_PROC_NULL;
  MPI_Sendrecv_replace(x, 1, MPI_INT, left, 0, right, 0, comm,
                       MPI_STATUS_IGNORE);
  MPI_Bcast(x, 1, MPI_INT, size - 1, comm);
}

void negative_marks_no_neighbour(int *x, int has_left, MPI_Comm comm) {
  int left = has_left ? 0 : -1;
  if (has_left)
    MPI_Send(x, 1, MPI_INT, left, 0, comm);
}

void bad_pointers(int *x, MPI_Comm comm) {
  int *unset;
  MPI_Send(NULL, 1, MPI_INT, 0, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' is given {{.*}}a null buffer for a count that is not zero [mpi-invalid-argument]
  MPI_Send(unset, 1, MPI_INT, 0, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' is given 'unset', a pointer that was never set [mpi-invalid-argument]
  MPI_Recv(x, 1, MPI_INT, 0, 0, comm, NULL);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Recv' is given {{.*}}a null pointer, which is not MPI_STATUS_IGNORE in every MPI [mpi-invalid-argument]
  MPI_Comm_dup(comm, NULL);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Comm_dup' is given {{.*}}a null pointer [mpi-invalid-argument]
}

void null_where_nothing_moves(const int *x, int *sum, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  MPI_Send(NULL, 0, MPI_INT, 0, 0, comm);
  MPI_Waitall(0, NULL, MPI_STATUSES_IGNORE);
  MPI_Reduce(x, rank == 0 ? sum : NULL, 1, MPI_INT, MPI_SUM, 0, comm);
}

void buffers_alias(int *x, MPI_Comm comm) {
  MPI_Scan(x, x, 1, MPI_INT, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Scan' is given 'x', a receive buffer that overlaps the send buffer; use MPI_IN_PLACE [mpi-invalid-argument]
  MPI_Sendrecv(x, 2, MPI_INT, 0, 0, x + 1, 2, MPI_INT, 1, 0, comm,
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Sendrecv' is given 'x + 1', a receive buffer that overlaps the send buffer [mpi-invalid-argument]
               MPI_STATUS_IGNORE);
  MPI_Allreduce(x, MPI_IN_PLACE, 1, MPI_INT, MPI_SUM, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Allreduce' is given MPI_IN_PLACE, which this parameter does not allow [mpi-invalid-argument]
}

void in_place_as_result(int *x, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0)
    MPI_Reduce(x, MPI_IN_PLACE, 1, MPI_INT, MPI_SUM, 0, comm);
  // CHECK: :[[@LINE-1]]:5: warning: 'MPI_Reduce' is given MPI_IN_PLACE, which this parameter does not allow [mpi-invalid-argument]
  else
    MPI_Reduce(x, NULL, 1, MPI_INT, MPI_SUM, 0, comm);
}

void in_place_as_ignored_buffer(int *x, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0) {
    MPI_Reduce(MPI_IN_PLACE, x, 1, MPI_INT, MPI_SUM, 0, comm);
    MPI_Scatter(x, 1, MPI_INT, MPI_IN_PLACE, 1, MPI_INT, 0, comm);
  } else {
    MPI_Reduce(x, MPI_IN_PLACE, 1, MPI_INT, MPI_SUM, 0, comm);
    MPI_Scatter(MPI_IN_PLACE, 1, MPI_INT, x, 1, MPI_INT, 0, comm);
  }
}

void buffers_apart(int *x, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  MPI_Reduce(rank == 0 ? MPI_IN_PLACE : x, x, 1, MPI_INT, MPI_SUM, 0, comm);
  MPI_Sendrecv(x, 2, MPI_INT, 0, 0, x + 2, 2, MPI_INT, 1, 0, comm,
               MPI_STATUS_IGNORE);
  MPI_Scatter(x, 1, MPI_INT, rank == 0 ? MPI_IN_PLACE : x, 1, MPI_INT, 0, comm);
}

void bad_operations(double *x, MPI_Comm comm, MPI_Win win) {
  MPI_Op bits = MPI_BOR, where = MPI_MAXLOC, put = MPI_REPLACE, get = MPI_NO_OP;
  MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_DOUBLE, bits, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Allreduce' is given {{.*}}MPI_BOR, which is not defined for MPI_DOUBLE [mpi-invalid-argument]
  MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_DOUBLE, where, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Allreduce' is given {{.*}}MPI_MAXLOC, which is not defined for MPI_DOUBLE [mpi-invalid-argument]
  MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_DOUBLE, put, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Allreduce' is given {{.*}}MPI_REPLACE, which only one-sided calls allow [mpi-invalid-argument]
  MPI_Accumulate(x, 1, MPI_DOUBLE, 0, 0, 1, MPI_DOUBLE, get, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Accumulate' is given {{.*}}MPI_NO_OP, which only a call that fetches data may use [mpi-invalid-argument]
}

void good_operations(double *x, int *bits, MPI_Comm comm, MPI_Win win) {
  MPI_Allreduce(MPI_IN_PLACE, bits, 1, MPI_INT, MPI_BOR, comm);
  MPI_Allreduce(MPI_IN_PLACE, bits, 1, MPI_INT, MPI_LAND, comm);
  MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_DOUBLE, MPI_MAX, comm);
  MPI_Accumulate(x, 1, MPI_DOUBLE, 0, 0, 1, MPI_DOUBLE, MPI_REPLACE, win);
}

void bad_one_sided(const int *x, MPI_Win win) {
  MPI_Win_lock(MPI_LOCK_SHARED, 0, MPI_MODE_NOPUT, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_lock' is given MPI_MODE_NOPUT, which this call cannot assert [mpi-invalid-argument]
  MPI_Put(x, 2, MPI_INT, 0, 0, 1, MPI_INT, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Put' sends more data than its count and datatype for the target have room for [mpi-invalid-argument]
  MPI_Put(x, 1, MPI_INT, 0, 2, 1, MPI_FLOAT, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Put' describes the data as MPI_INT at the origin, but as MPI_FLOAT at the target [mpi-invalid-argument]
  MPI_Put(x, 1, MPI_INT, 0, -1, 1, MPI_INT, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Put' is given '-1', a negative displacement [mpi-invalid-argument]
  MPI_Win_unlock(0, win);
  MPI_Win_lock(0, 0, 0, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_lock' is given '0', a lock type that is neither MPI_LOCK_SHARED nor MPI_LOCK_EXCLUSIVE [mpi-invalid-argument]
  MPI_Win_unlock(0, win);
}

void good_one_sided(const int *x, MPI_Win win) {
  MPI_Win_lock(MPI_LOCK_SHARED, 0, MPI_MODE_NOCHECK, win);
  MPI_Put(x, 2, MPI_INT, 0, 0, 1, MPI_2INT, win);
  MPI_Win_unlock(0, win);
}

void predefined_freed(void) {
  MPI_Comm comm = MPI_COMM_WORLD;
  MPI_Comm_free(&comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Comm_free' is given {{.*}}MPI_COMM_WORLD, which is predefined and cannot be freed [mpi-invalid-argument]
}

void predefined_spared(int duplicate) {
  MPI_Comm comm = MPI_COMM_WORLD;
  if (duplicate)
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  MPI_Barrier(comm);
  if (comm != MPI_COMM_WORLD)
    MPI_Comm_free(&comm);
}

void bad_descriptions(MPI_Datatype *types, MPI_Comm comm, MPI_Comm *part) {
  int lengths[] = {1, 1}, displs[] = {0, 2, -4};
  MPI_Type_indexed(3, lengths, displs, MPI_INT, &types[0]);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Type_indexed' reads 3 elements of 'lengths', which has only 2 [mpi-invalid-argument]
  MPI_Type_indexed(3, displs, displs, MPI_INT, &types[1]);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Type_indexed' reads element 2 of 'displs', which is negative [mpi-invalid-argument]
  MPI_Comm_split(comm, -1, 0, part);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Comm_split' is given '-1', a negative colour; use MPI_UNDEFINED to leave this rank out [mpi-invalid-argument]
}

void good_descriptions(MPI_Datatype *type, MPI_Comm comm, MPI_Comm *part) {
  int lengths[] = {1, 0, 1}, displs[] = {0, 2, -4};
  MPI_Type_indexed(3, lengths, displs, MPI_INT, type);
  MPI_Comm_split(comm, MPI_UNDEFINED, -1, part);
}

// What one helper guards against need not happen, in a wrapper or out of one.
int has_room(void);
static int pool[4];

static void reserve(int **out) {
  if (has_room())
    *out = pool;
  else
    *out = NULL;
}

static void add_up(const int *mine, int *all, MPI_Comm comm) {
  MPI_Allreduce(mine, all, 1, MPI_INT, MPI_SUM, comm);
}

void null_from_helper(const int *mine, MPI_Comm comm) {
  int *all;
  reserve(&all);
  add_up(mine, all, comm);
}

void null_from_caller(const int *mine, MPI_Comm comm) {
  add_up(mine, NULL, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Allreduce' is given {{.*}}a null buffer for a count that is not zero [mpi-invalid-argument]
}
