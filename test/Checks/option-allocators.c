// RUN: check-findings %s --config='{CheckOptions: {mpi-tidy.Allocators: "xmalloc=malloc; xcalloc=calloc; xgrow=realloc; *_release=free; pool_get"}}'
// RUN: mpi-tidy %s -- %mpi_flags | count 0
#include <mpi.h>
#include <stddef.h>

void *xmalloc(size_t bytes, const char *file, int line);
void *xcalloc(size_t count, size_t size);
void *xgrow(void *old, size_t bytes);
void *pool_get(int pool, size_t count);
void pool_release(void *memory);

void too_small(int n, MPI_Comm comm) {
  int *x = xmalloc(n, __FILE__, __LINE__);
  MPI_Bcast(x, n, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Bcast' writes past the end of 'x' [mpi-buffer-size]
  // CHECK: :[[@LINE-3]]:12: note: the memory is allocated here
}

void large_enough(int n, MPI_Comm comm) {
  MPI_Bcast(xmalloc(n * sizeof(int), __FILE__, __LINE__), n, MPI_INT, 0, comm);
  MPI_Bcast(pool_get(1, 1), n, MPI_INT, 0, comm);
}

void zeros_are_not_null(void) {
  MPI_Request *reqs = xcalloc(2, sizeof *reqs);
  MPI_Waitall(2, reqs, MPI_STATUSES_IGNORE);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Waitall' is given element 0 of 'reqs', which is zero, not MPI_REQUEST_NULL [mpi-request-uninitialized]
  // CHECK: :[[@LINE-3]]:23: note: set the handles here to MPI_REQUEST_NULL, or pass only those that were started
}

void moved_while_pending(int *x, MPI_Comm comm, MPI_Request *req) {
  MPI_Isend(x, 1, MPI_INT, 0, 0, comm, req);
  xgrow(x, 64);
  // CHECK: :[[@LINE-1]]:3: warning: the memory of 'x' is reallocated while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the send here; complete 'req' first
}

void released_while_pending(MPI_Comm comm, MPI_Request *req) {
  int *x = pool_get(0, 1);
  MPI_Irecv(x, 1, MPI_INT, 0, 0, comm, req);
  pool_release(x);
  // CHECK: :[[@LINE-1]]:3: warning: the memory of 'x' is released while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the receive here; complete 'req' first
}

void released_after_wait(MPI_Comm comm, MPI_Request *req) {
  int *x = pool_get(0, 1);
  MPI_Irecv(x, 1, MPI_INT, 0, 0, comm, req);
  MPI_Wait(req, MPI_STATUS_IGNORE);
  pool_release(x);
}
