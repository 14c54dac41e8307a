// RUN: check-findings %s
#include <mpi.h>

#define EXPOSE(cells, win)                                                     \
  MPI_Win win;                                                                 \
  MPI_Win_create(cells, 64, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win)

void no_epoch(int *cells, const int *x) {
  EXPOSE(cells, win);
  MPI_Put(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Put' is called on 'win' outside any access epoch [mpi-rma-epoch]
  MPI_Put(x, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
  MPI_Win_free(&win);
}

void caller_may_hold_an_epoch(MPI_Win win, const int *x) {
  MPI_Put(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  MPI_Win_flush(0, win);
}

void after_last_fence(int *cells, const int *x) {
  EXPOSE(cells, win);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
  MPI_Put(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Put' is called on 'win' outside any access epoch [mpi-rma-epoch]
  // CHECK: :[[@LINE-3]]:3: note: this fence asserts that no RMA call follows
  MPI_Win_free(&win);
}

void assertions_swapped(int *cells, const int *x) {
  EXPOSE(cells, win);
  MPI_Win_fence(0, win);
  MPI_Put(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_fence' asserts MPI_MODE_NOPRECEDE, but an RMA call on 'win' is still pending [mpi-rma-epoch]
  // CHECK: :[[@LINE-3]]:3: note: this call is still pending
  MPI_Win_free(&win);
}

void assertions_hold(int *cells, const int *x, int steps) {
  EXPOSE(cells, win);
  for (int step = 0; step < steps; ++step) {
    MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
    MPI_Put(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
  }
  MPI_Win_free(&win);
}

void closing_fence_missing(int *cells, const int *x) {
  EXPOSE(cells, win);
  MPI_Win_fence(0, win);
  MPI_Put(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  MPI_Win_free(&win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_free' is called before a fence has completed the RMA calls on 'win' [mpi-rma-epoch]
}

void lock_inside_fence_epoch(int *cells, const int *x) {
  EXPOSE(cells, win);
  MPI_Win_fence(0, win);
  MPI_Put(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_lock' is called on 'win' before a fence has closed the current epoch [mpi-rma-epoch]
  MPI_Win_unlock(1, win);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

void modes_follow_each_other(int *cells, const int *x) {
  EXPOSE(cells, win);
  MPI_Win_fence(0, win);
  MPI_Put(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  MPI_Win_fence(0, win);
  MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, win);
  MPI_Put(x, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
  MPI_Win_unlock(1, win);
  MPI_Win_free(&win);
}

void other_rank_locked(int *cells, const int *x) {
  EXPOSE(cells, win);
  MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, win);
  MPI_Put(x, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Put' is called on 'win' for a rank that is not locked [mpi-rma-epoch]
  // CHECK: :[[@LINE-3]]:3: note: a different rank is locked here
  MPI_Win_unlock(0, win);
  MPI_Win_free(&win);
}

void locked_twice(MPI_Win win, int peer) {
  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_lock' is called on 'win' for a rank that is already locked [mpi-rma-epoch]
  // CHECK: :[[@LINE-3]]:3: note: the lock is taken here
}

void each_rank_locked_in_a_loop(int *cells, const int *x, int n) {
  EXPOSE(cells, win);
  for (int i = 0; i < n; ++i)
    MPI_Win_lock(MPI_LOCK_SHARED, i, 0, win);
  for (int i = 0; i < n; ++i)
    MPI_Put(x, 1, MPI_INT, i, 0, 1, MPI_INT, win);
  for (int i = 0; i < n; ++i)
    MPI_Win_unlock(i, win);
  MPI_Win_free(&win);
}

void lock_all_with_unlock(MPI_Win win) {
  MPI_Win_lock_all(0, win);
  MPI_Win_unlock(0, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_unlock' cannot unlock 'win', which was locked by MPI_Win_lock_all; use MPI_Win_unlock_all [mpi-rma-epoch]
  // CHECK: :[[@LINE-3]]:3: note: that epoch is opened here
}

void freed_while_locked(int *cells) {
  EXPOSE(cells, win);
  MPI_Win_lock_all(0, win);
  MPI_Win_free(&win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_free' is called while 'win' is still locked by MPI_Win_lock_all [mpi-rma-epoch]
}

void locked_under_one_flag(int *cells, const int *x, int passive) {
  EXPOSE(cells, win);
  if (passive)
    MPI_Win_lock_all(0, win);
  else
    MPI_Win_fence(0, win);
  MPI_Put(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  if (passive)
    MPI_Win_unlock_all(win);
  else
    MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

void flush_between_fences(int *cells) {
  EXPOSE(cells, win);
  MPI_Win_fence(0, win);
  MPI_Win_flush_all(win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_flush_all' is called while 'win' is not locked [mpi-rma-epoch]
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

void request_between_fences(int *cells, int *x) {
  MPI_Request req;
  EXPOSE(cells, win);
  MPI_Win_fence(0, win);
  MPI_Rget(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win, &req);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Rget' needs a lock on 'win', but is called in an active-target epoch [mpi-rma-epoch]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

void wait_without_post(int *cells, MPI_Group peers) {
  EXPOSE(cells, win);
  MPI_Win_start(peers, 0, win);
  MPI_Win_complete(win);
  MPI_Win_wait(win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_wait' is called on 'win' without a preceding MPI_Win_post [mpi-rma-epoch]
  MPI_Win_free(&win);
}

void exposure_never_ended(int *cells, MPI_Group peers) {
  EXPOSE(cells, win);
  MPI_Win_post(peers, 0, win);
  MPI_Win_free(&win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_free' is called while an exposure epoch is still open on 'win' [mpi-rma-epoch]
}

void exposure_ended_by_test(int *cells, const int *x, MPI_Group peers) {
  int done = 0;
  EXPOSE(cells, win);
  MPI_Win_post(peers, 0, win);
  MPI_Win_start(peers, 0, win);
  MPI_Put(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  MPI_Win_complete(win);
  while (!done)
    MPI_Win_test(win, &done);
  MPI_Win_free(&win);
}

void open_epoch(MPI_Win win);
void close_epoch(MPI_Win win);

void epoch_in_another_file(int *cells, const int *x) {
  EXPOSE(cells, win);
  open_epoch(win);
  MPI_Put(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  close_epoch(win);
  MPI_Win_free(&win);
}
