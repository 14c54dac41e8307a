// Buffers of collectives, one-sided calls and file accesses.
// RUN: check-findings %s
#include <mpi.h>

void reduction_read_early(double local, double *norm, MPI_Comm comm) {
  double sum;
  MPI_Request req;
  MPI_Iallreduce(&local, &sum, 1, MPI_DOUBLE, MPI_SUM, comm, &req);
  *norm = sum;
  // CHECK: :[[@LINE-1]]:11: warning: 'sum' is read while 'MPI_Iallreduce' may still be writing to it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the collective here; complete 'req' first
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void reduction_input_read(double local, double *norm, MPI_Comm comm) {
  double sum;
  MPI_Request req;
  MPI_Iallreduce(&local, &sum, 1, MPI_DOUBLE, MPI_SUM, comm, &req);
  *norm = local;
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  *norm /= sum;
}

void broadcast_read_by_others(int *x, int *copy, MPI_Comm comm) {
  int rank;
  MPI_Request req;
  MPI_Comm_rank(comm, &rank);
  MPI_Ibcast(x, 1, MPI_INT, 0, comm, &req);
  if (rank != 0)
    *copy = *x;
    // CHECK: :[[@LINE-1]]:13: warning: 'x' is read while 'MPI_Ibcast' may still be writing to it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void broadcast_read_by_root(int *x, int *copy, MPI_Comm comm) {
  int rank;
  MPI_Request req;
  MPI_Comm_rank(comm, &rank);
  MPI_Ibcast(x, 1, MPI_INT, 0, comm, &req);
  if (rank == 0)
    *copy = *x;
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void result_written_on_root(const int *x, int *sum, MPI_Comm comm) {
  int rank;
  MPI_Request req;
  MPI_Comm_rank(comm, &rank);
  MPI_Ireduce(x, sum, 1, MPI_INT, MPI_SUM, 0, comm, &req);
  if (rank == 0)
    *sum = 0;
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is written to while 'MPI_Ireduce' may still be writing to it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void result_written_elsewhere(const int *x, int *sum, MPI_Comm comm) {
  int rank;
  MPI_Request req;
  MPI_Comm_rank(comm, &rank);
  MPI_Ireduce(x, sum, 1, MPI_INT, MPI_SUM, 0, comm, &req);
  if (rank != 0)
    *sum = 0;
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void counts_changed(const int *x, int n, int *all, int *counts,
                    const int *displs, MPI_Comm comm) {
  MPI_Request req;
  MPI_Iallgatherv(x, n, MPI_INT, all, counts, displs, MPI_INT, comm, &req);
  counts[0] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'counts' is written to while 'MPI_Iallgatherv' may still be reading it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

int counts_read(const int *x, int n, int *all, int *counts, const int *displs,
                MPI_Comm comm) {
  MPI_Request req;
  MPI_Iallgatherv(x, n, MPI_INT, all, counts, displs, MPI_INT, comm, &req);
  n = counts[0] + displs[0];
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  counts[0] = 0;
  return n;
}

void put_source_reused(MPI_Win win, int peer) {
  int x = 1;
  MPI_Win_fence(0, win);
  MPI_Put(&x, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  x = 2;
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is written to while 'MPI_Put' may still be reading it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the put here; flush the window or close the epoch first
  MPI_Win_fence(0, win);
}

void put_source_reused_after_flush(MPI_Win win, int peer) {
  int x = 1;
  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  MPI_Put(&x, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_flush_local(peer, win);
  x = 2;
  MPI_Put(&x, 1, MPI_INT, peer, 1, 1, MPI_INT, win);
  MPI_Win_unlock(peer, win);
}

int other_target_flushed(MPI_Win win) {
  int x;
  MPI_Win_lock_all(0, win);
  MPI_Get(&x, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
  MPI_Win_flush(0, win);
  int result = x;
  // CHECK: :[[@LINE-1]]:16: warning: 'x' is read while 'MPI_Get' may still be writing to it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-4]]:3: note: the buffer is passed to the get here; flush the window or close the epoch first
  MPI_Win_unlock_all(win);
  return result;
}

int all_targets_flushed(MPI_Win win) {
  int x;
  MPI_Win_lock_all(0, win);
  MPI_Get(&x, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
  MPI_Win_flush_all(win);
  int result = x;
  MPI_Win_unlock_all(win);
  return result;
}

void ticket_read_in_epoch(MPI_Win win, int *ticket) {
  int one = 1, old;
  MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, win);
  MPI_Fetch_and_op(&one, &old, MPI_INT, 0, 0, MPI_SUM, win);
  *ticket = old;
  // CHECK: :[[@LINE-1]]:13: warning: 'old' is read while 'MPI_Fetch_and_op' may still be writing to it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the accumulate here; flush the window or close the epoch first
  MPI_Win_unlock(0, win);
}

// The caller holds the lock.
void spin_with_flush(MPI_Win win) {
  int taken = 1, vacant = 0, old;
  do {
    MPI_Compare_and_swap(&taken, &vacant, &old, MPI_INT, 0, 0, win);
    MPI_Win_flush(0, win);
  } while (old != vacant);
}

void no_op_ignores_its_origin(MPI_Win win, int *result) {
  int x;
  MPI_Fetch_and_op(&x, result, MPI_INT, 0, 0, MPI_NO_OP, win);
  x = 0;
  MPI_Win_flush(0, win);
}

void get_read_before_wait(MPI_Win win, int *x, int *copy) {
  MPI_Request req;
  MPI_Rget(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win, &req);
  *copy = *x;
  // CHECK: :[[@LINE-1]]:11: warning: 'x' is read while 'MPI_Rget' may still be writing to it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the get here; complete 'req' first
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void get_read_after_wait_or_flush(MPI_Win win, int *x, int *copy) {
  MPI_Request req;
  MPI_Rget(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  copy[0] = *x;
  MPI_Rget(x, 1, MPI_INT, 1, 0, 1, MPI_INT, win, &req);
  MPI_Win_flush(1, win);
  copy[1] = *x;
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void file_write_buffer_changed(MPI_File file, double *x, int n) {
  MPI_Request req;
  MPI_File_iwrite_at(file, 0, x, n, MPI_DOUBLE, &req);
  x[0] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is written to while 'MPI_File_iwrite_at' may still be reading it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the file access here; complete 'req' first
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void file_write_buffer_read(MPI_File file, double *x, int n, double *first) {
  MPI_Request req;
  MPI_File_iwrite_at(file, 0, x, n, MPI_DOUBLE, &req);
  *first = x[0];
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void split_read_used_early(MPI_File file, double *x, int n, double *first) {
  MPI_File_read_all_begin(file, x, n, MPI_DOUBLE);
  *first = x[0];
  // CHECK: :[[@LINE-1]]:12: warning: 'x' is read while 'MPI_File_read_all_begin' may still be writing to it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the file access here; end the split collective first
  MPI_File_read_all_end(file, x, MPI_STATUS_IGNORE);
}

void split_read_used_at_end(MPI_File file, double *x, int n, double *first) {
  MPI_File_read_all_begin(file, x, n, MPI_DOUBLE);
  MPI_File_read_all_end(file, x, MPI_STATUS_IGNORE);
  *first = x[0];
}
