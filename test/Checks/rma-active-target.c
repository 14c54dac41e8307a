// Rule S3: MPI_MODE_NOSTORE must be true.
// RUN: check-findings %s
#include <mpi.h>

void store_before_first_fence(int *x, MPI_Comm comm) {
  int cell;
  MPI_Win win;
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, comm, &win);
  cell = 1;
  MPI_Win_fence(MPI_MODE_NOSTORE | MPI_MODE_NOPRECEDE, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_fence' asserts MPI_MODE_NOSTORE, but the memory of 'win' has been written since its last synchronization [mpi-rma-store-outside-epoch]
  // CHECK: :[[@LINE-3]]:3: note: the store is here
  MPI_Get(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

void store_published_by_first_fence(int *x, MPI_Comm comm) {
  int cell;
  MPI_Win win;
  MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, comm, &win);
  cell = 1;
  MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
  MPI_Get(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  MPI_Win_fence(MPI_MODE_NOSTORE, win);
  MPI_Win_free(&win);
}

void store_between_fences(MPI_Comm comm) {
  int *cell;
  MPI_Win win;
  MPI_Win_allocate(sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &cell, &win);
  MPI_Win_fence(0, win);
  *cell = 1;
  MPI_Win_fence(MPI_MODE_NOSTORE, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_fence' asserts MPI_MODE_NOSTORE, but the memory of 'win' has been written since its last synchronization [mpi-rma-store-outside-epoch]
  // CHECK: :[[@LINE-3]]:3: note: the store is here
  MPI_Win_free(&win);
}

void store_to_other_memory(int *x, MPI_Comm comm) {
  int *cell;
  MPI_Win win;
  MPI_Win_allocate(sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &cell, &win);
  MPI_Win_fence(0, win);
  *x = 1;
  MPI_Win_fence(MPI_MODE_NOSTORE, win);
  MPI_Win_free(&win);
}

void store_before_post(int *x, int peer, MPI_Group peers, MPI_Comm comm) {
  int *cell;
  MPI_Win win;
  MPI_Win_allocate(sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &cell, &win);
  *cell = 1;
  MPI_Win_post(peers, MPI_MODE_NOSTORE, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_post' asserts MPI_MODE_NOSTORE, but the memory of 'win' has been written since its last synchronization [mpi-rma-store-outside-epoch]
  // CHECK: :[[@LINE-3]]:3: note: the store is here
  MPI_Win_start(peers, 0, win);
  MPI_Get(x, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_complete(win);
  MPI_Win_wait(win);
  MPI_Win_free(&win);
}

void stores_around_exposure(int *x, int peer, MPI_Group peers, MPI_Comm comm) {
  int *cell;
  MPI_Win win;
  MPI_Win_allocate(sizeof(int), sizeof(int), MPI_INFO_NULL, comm, &cell, &win);
  *cell = 1;
  MPI_Win_post(peers, 0, win);
  MPI_Win_start(peers, 0, win);
  MPI_Get(x, 1, MPI_INT, peer, 0, 1, MPI_INT, win);
  MPI_Win_complete(win);
  MPI_Win_wait(win);
  *cell = 2;
  MPI_Win_free(&win);
}
