// RUN: check-findings %s --checks='-*,portability-mpi-*'
#include <mpi.h>

static MPI_Win expose(int *cells) {
  MPI_Win win;
  MPI_Win_create(cells, 8, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  return win;
}

void store_beside_put(int *cells, const int *x, int peer) {
  MPI_Win win = expose(cells);
  MPI_Win_fence(0, win);
  cells[0] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: this store to window memory is concurrent with another rank's 'MPI_Put', which the separate memory model forbids even for other bytes [portability-mpi-separate-model]
  // CHECK: :[[@LINE+1]]:3: note: the put is here
  MPI_Put(x, 1, MPI_INT, peer, 1, 1, MPI_INT, win);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

void store_beside_get(int *cells, int *x, int peer) {
  MPI_Win win = expose(cells);
  MPI_Win_fence(0, win);
  cells[0] = 1;
  MPI_Get(x, 1, MPI_INT, peer, 1, 1, MPI_INT, win);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

void store_not_published(int *cells, int *x, int peer) {
  MPI_Win win = expose(cells);
  cells[0] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: this store to window memory is not published before another rank's 'MPI_Get', as the separate memory model requires [portability-mpi-separate-model]
  // CHECK: :[[@LINE+4]]:3: note: the get is here
  // CHECK: :[[@LINE+1]]:3: note: this call orders the ranks but not their memory; lock the window or call MPI_Win_sync before it
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  MPI_Get(x, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_unlock(peer, win);
  MPI_Win_free(&win);
}

void store_published_by_unlock(int *cells, int *x, int peer) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Win win = expose(cells);
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, win);
  cells[0] = 1;
  MPI_Win_unlock(rank, win);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  MPI_Get(x, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_unlock(peer, win);
  MPI_Win_free(&win);
}

void update_not_imported(int *cells, int *x, int peer) {
  MPI_Win win = expose(cells);
  MPI_Win_lock_all(0, win);
  MPI_Put(x, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_flush_all(win);
  MPI_Barrier(MPI_COMM_WORLD);
  *x = cells[0];
  // CHECK: :[[@LINE-1]]:8: warning: this load of window memory may miss another rank's 'MPI_Put' in the separate memory model [portability-mpi-separate-model]
  // CHECK: :[[@LINE-3]]:3: note: this call orders the ranks but not their memory; lock the window or call MPI_Win_sync after it
  MPI_Win_unlock_all(win);
  MPI_Win_free(&win);
}

void update_imported_by_sync(int *cells, int *x, int peer) {
  MPI_Win win = expose(cells);
  MPI_Win_lock_all(0, win);
  MPI_Put(x, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_flush_all(win);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_sync(win);
  *x = cells[0];
  MPI_Win_unlock_all(win);
  MPI_Win_free(&win);
}
