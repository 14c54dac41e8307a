// Rule S1: a store reaches another rank only through a memory synchronization.
// RUN: check-findings %s
#include <mpi.h>
#include <stdatomic.h>

void unseen(MPI_Win win);

// Gives each rank one element, and returns the first of them all.
static int *share(MPI_Comm node, int *rank, MPI_Win *win) {
  int unit, *mine, *first;
  MPI_Aint bytes;
  MPI_Comm_rank(node, rank);
  MPI_Win_allocate_shared(sizeof(int), sizeof(int), MPI_INFO_NULL, node, &mine,
                          win);
  MPI_Win_shared_query(*win, 0, &bytes, &unit, &first);
  return first;
}

void barrier_alone(MPI_Comm node, int *out) {
  MPI_Win win;
  int rank, *data = share(node, &rank, &win);
  if (rank == 0)
    data[0] = 7;
    // CHECK: :[[@LINE-1]]:5: warning: this store to the shared memory of 'win' may not be visible to another rank, which accesses it without a memory synchronization in between [mpi-rma-store-outside-epoch]
    // CHECK: :[[@LINE+2]]:3: note: this call orders the ranks but not their memory; use a fence, or MPI_Win_sync before and after it
    // CHECK: :[[@LINE+2]]:10: note: another rank accesses the window here
  MPI_Barrier(node);
  *out = data[0];
  MPI_Win_free(&win);
}

void fence(MPI_Comm node, int *out) {
  MPI_Win win;
  int rank, *data = share(node, &rank, &win);
  if (rank == 0)
    data[0] = 7;
  MPI_Win_fence(0, win);
  *out = data[0];
  MPI_Win_free(&win);
}

void barrier_between_language_fences(MPI_Comm node, int *out) {
  MPI_Win win;
  int rank, *data = share(node, &rank, &win);
  if (rank == 0)
    data[0] = 7;
  atomic_thread_fence(memory_order_seq_cst);
  MPI_Barrier(node);
  atomic_thread_fence(memory_order_seq_cst);
  *out = data[0];
  MPI_Win_free(&win);
}

void unseen_code_may_synchronize(MPI_Comm node, int *out) {
  MPI_Win win;
  int rank, *data = share(node, &rank, &win);
  if (rank == 0)
    data[0] = 7;
  unseen(win);
  MPI_Barrier(node);
  unseen(win);
  *out = data[0];
  MPI_Win_free(&win);
}

void sync_before_barrier_only(MPI_Comm node, int *out) {
  MPI_Win win;
  int rank, *data = share(node, &rank, &win);
  MPI_Win_lock_all(0, win);
  if (rank == 0)
    data[0] = 7;
    // CHECK: :[[@LINE-1]]:5: warning: this store to the shared memory of 'win' may not be visible to another rank, which accesses it without a memory synchronization in between [mpi-rma-store-outside-epoch]
    // CHECK: :[[@LINE+3]]:3: note: this call orders the ranks but not their memory; the reader needs MPI_Win_sync after it
    // CHECK: :[[@LINE+3]]:10: note: another rank accesses the window here
  MPI_Win_sync(win);
  MPI_Barrier(node);
  *out = data[0];
  MPI_Win_unlock_all(win);
  MPI_Win_free(&win);
}

void sync_after_barrier_only(MPI_Comm node, int *out) {
  MPI_Win win;
  int rank, *data = share(node, &rank, &win);
  MPI_Win_lock_all(0, win);
  if (rank == 0)
    data[0] = 7;
    // CHECK: :[[@LINE-1]]:5: warning: this store to the shared memory of 'win' may not be visible to another rank, which accesses it without a memory synchronization in between [mpi-rma-store-outside-epoch]
    // CHECK: :[[@LINE+2]]:3: note: this call orders the ranks but not their memory; use a fence, or MPI_Win_sync before and after it
    // CHECK: :[[@LINE+3]]:10: note: another rank accesses the window here
  MPI_Barrier(node);
  MPI_Win_sync(win);
  *out = data[0];
  MPI_Win_unlock_all(win);
  MPI_Win_free(&win);
}

void sync_on_both_sides(MPI_Comm node, int *out) {
  MPI_Win win;
  int rank, *data = share(node, &rank, &win);
  MPI_Win_lock_all(0, win);
  if (rank == 0)
    data[0] = 7;
  MPI_Win_sync(win);
  MPI_Barrier(node);
  MPI_Win_sync(win);
  *out = data[0];
  MPI_Win_unlock_all(win);
  MPI_Win_free(&win);
}

void message_alone(MPI_Comm node, int *out) {
  MPI_Win win;
  int rank, *data = share(node, &rank, &win);
  if (rank == 0) {
    data[0] = 7;
    // CHECK: :[[@LINE-1]]:5: warning: this store to the shared memory of 'win' may not be visible to another rank, which accesses it without a memory synchronization in between [mpi-rma-store-outside-epoch]
    // CHECK: :[[@LINE+2]]:5: note: this call orders the ranks but not their memory; use a fence, or MPI_Win_sync before and after it
    // CHECK: :[[@LINE+4]]:12: note: another rank accesses the window here
    MPI_Send(0, 0, MPI_INT, 1, 0, node);
  } else if (rank == 1) {
    MPI_Recv(0, 0, MPI_INT, 0, 0, node, MPI_STATUS_IGNORE);
    *out = data[0];
  }
  MPI_Win_free(&win);
}

void message_between_locks(MPI_Comm node, int *out) {
  MPI_Win win;
  int rank, *data = share(node, &rank, &win);
  if (rank == 0) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, win);
    data[0] = 7;
    MPI_Win_unlock(0, win);
    MPI_Send(0, 0, MPI_INT, 1, 0, node);
  } else if (rank == 1) {
    MPI_Recv(0, 0, MPI_INT, 0, 0, node, MPI_STATUS_IGNORE);
    MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, win);
    *out = data[0];
    MPI_Win_unlock(0, win);
  }
  MPI_Win_free(&win);
}

void reads_slice_of_neighbour(MPI_Comm node, int *out) {
  MPI_Win win;
  int rank, *data = share(node, &rank, &win);
  data[rank] = rank;
  // CHECK: :[[@LINE-1]]:3: warning: this store to the shared memory of 'win' may not be visible to another rank, which accesses it without a memory synchronization in between [mpi-rma-store-outside-epoch]
  // CHECK: :[[@LINE+2]]:3: note: this call orders the ranks but not their memory; use a fence, or MPI_Win_sync before and after it
  // CHECK: :[[@LINE+3]]:12: note: another rank accesses the window here
  MPI_Barrier(node);
  if (rank > 0)
    *out = data[rank - 1];
  MPI_Win_free(&win);
}

void keeps_to_own_slice(MPI_Comm node, int *out) {
  MPI_Win win;
  int rank, *data = share(node, &rank, &win);
  data[rank] = rank;
  MPI_Barrier(node);
  data[rank] += 1;
  *out = data[rank];
  MPI_Win_free(&win);
}
