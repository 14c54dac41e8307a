// RUN: check-findings %s
#include <mpi.h>
#include <stdlib.h>

void larger_than_memory(int n, MPI_Comm comm) {
  MPI_Win win;
  float *x = calloc(n, sizeof *x);
  MPI_Win_create(x, n * sizeof(double), 1, MPI_INFO_NULL, comm, &win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Win_create' exposes more memory than 'x' has [mpi-rma-window]
  // CHECK: :[[@LINE-3]]:14: note: the memory is allocated here
  MPI_Win_free(&win);
  free(x);
}

void released_first(int n, MPI_Comm comm) {
  MPI_Win win;
  float *x = calloc(n, sizeof *x);
  MPI_Win_create(x, n * sizeof *x, 1, MPI_INFO_NULL, comm, &win);
  free(x);
  // CHECK: :[[@LINE-1]]:3: warning: the memory of 'win' is released before MPI_Win_free [mpi-rma-window]
  // CHECK: :[[@LINE-3]]:3: note: the window is created here
  MPI_Win_free(&win);
}

void released_last(int n, MPI_Comm comm) {
  MPI_Win win;
  float *x;
  MPI_Alloc_mem(n * sizeof *x, MPI_INFO_NULL, &x);
  MPI_Win_create(x, n * sizeof *x, 1, MPI_INFO_NULL, comm, &win);
  MPI_Win_free(&win);
  MPI_Free_mem(x);
}

void window_outlives_local(MPI_Comm comm, MPI_Win *win) {
  int counter = 0;
  MPI_Win_create(&counter, sizeof counter, 1, MPI_INFO_NULL, comm, win);
}
// CHECK: :[[@LINE-1]]:1: warning: the memory of 'win' goes out of scope before MPI_Win_free [mpi-rma-window]

void empty_window_needs_no_memory(MPI_Comm comm, MPI_Win *win) {
  int unused;
  MPI_Win_create(&unused, 0, 1, MPI_INFO_NULL, comm, win);
}

int allocated_memory_used_late(MPI_Comm comm) {
  int *x;
  MPI_Win win;
  MPI_Win_allocate(sizeof *x, 1, MPI_INFO_NULL, comm, &x, &win);
  *x = 1;
  MPI_Win_free(&win);
  return *x;
  // CHECK: :[[@LINE-1]]:10: warning: the memory that MPI allocated for 'win' is used after MPI_Win_free [mpi-rma-window]
  // CHECK: :[[@LINE-3]]:3: note: the window and its memory are freed here
}

void allocated_memory_released_again(MPI_Comm comm) {
  int *x;
  MPI_Win win;
  MPI_Win_allocate(sizeof *x, 1, MPI_INFO_NULL, comm, &x, &win);
  MPI_Win_free(&win);
  MPI_Free_mem(x);
  // CHECK: :[[@LINE-1]]:3: warning: the memory that MPI allocated for 'win' is released again after MPI_Win_free [mpi-rma-window]
}

int own_memory_used_late(MPI_Comm comm) {
  int x = 1;
  MPI_Win win;
  MPI_Win_create(&x, sizeof x, 1, MPI_INFO_NULL, comm, &win);
  MPI_Win_free(&win);
  return x;
}

void released_while_attached(MPI_Comm comm) {
  MPI_Win win;
  int *x = malloc(64);
  MPI_Win_create_dynamic(MPI_INFO_NULL, comm, &win);
  MPI_Win_attach(win, x, 64);
  free(x);
  // CHECK: :[[@LINE-1]]:3: warning: the memory of 'win' is released before MPI_Win_detach [mpi-rma-window]
  MPI_Win_free(&win);
}

void released_after_detach(MPI_Comm comm) {
  MPI_Win win;
  int *x = malloc(64);
  MPI_Win_create_dynamic(MPI_INFO_NULL, comm, &win);
  MPI_Win_attach(win, x, 64);
  MPI_Win_detach(win, x);
  free(x);
  MPI_Win_free(&win);
}

void displacement_in_bytes(const int *x, int peer, MPI_Comm comm) {
  int *cells;
  MPI_Win win;
  MPI_Win_allocate(4 * sizeof *x, sizeof *x, MPI_INFO_NULL, comm, &cells, &win);
  MPI_Win_fence(0, win);
  MPI_Put(x, 1, MPI_INT, peer, 3 * sizeof *x, 1, MPI_INT, win);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Put' reaches past the end of 'win' at its target: it needs 52 bytes, and the window has 16 [mpi-rma-window]
  // CHECK: :[[@LINE-4]]:3: note: the window is created here, with its size in bytes
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

void unit_of_one_byte(const int *x, int peer, MPI_Comm comm) {
  int *cells;
  MPI_Win win;
  MPI_Win_allocate(4 * sizeof *x, 1, MPI_INFO_NULL, comm, &cells, &win);
  MPI_Win_fence(0, win);
  MPI_Put(x, 1, MPI_INT, peer, 3 * sizeof *x, 1, MPI_INT, win);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

void only_the_target_has_memory(const int *x, MPI_Comm comm) {
  int rank, size, *cells;
  MPI_Win win;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  MPI_Win_allocate(rank ? 0 : size * 4, 4, MPI_INFO_NULL, comm, &cells, &win);
  MPI_Win_fence(0, win);
  MPI_Put(x, 1, MPI_INT, 0, rank, 1, MPI_INT, win);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

void each_branch_creates_its_part(int *x, MPI_Comm comm) {
  int rank, cells[8] = {0};
  MPI_Win win;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0)
    MPI_Win_create(cells, sizeof cells, 4, MPI_INFO_NULL, comm, &win);
  else
    MPI_Win_create(NULL, 0, 4, MPI_INFO_NULL, comm, &win);
  MPI_Win_fence(0, win);
  MPI_Get(x, 8, MPI_INT, 0, 0, 8, MPI_INT, win);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}
