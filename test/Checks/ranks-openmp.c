// Threads that race for the buffer of an MPI call.
// RUN: check-programs %s --extra-arg=-fopenmp
#include "job.h"

int data[2], seen;
MPI_Win win;

static void fetch(int *into) {
  MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, win);
  MPI_Get(into, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
  MPI_Win_unlock(1, win);
}

static void work(void);

static void run(int rank, int size) {
  int *cells;
  MPI_Win_allocate(sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &cells,
                   &win);
  if (rank == 0)
    work();
  MPI_Win_free(&win);
}

//--- No barrier ends a master block.
static void work(void) {
#pragma omp parallel
  {
#pragma omp master
    fetch(data);
#if !FAULTY
#pragma omp barrier
#endif
    printf("%d\n", data[0]);
  }
}
// CHECK: :[[@LINE-3]]:20: warning: with 2 ranks, a load on rank 0 races with 'MPI_Get' in another thread: both access the same bytes of a buffer [mpi-rma-race]
// CHECK: :[[@LINE-28]]:3: note: the other access is here, and it may not be complete by then

//--- A barrier ends a single block, unless it says otherwise.
static void work(void) {
#pragma omp parallel
  {
#if FAULTY
#pragma omp single nowait
#else
#pragma omp single
#endif
    fetch(data);
    printf("%d\n", data[0]);
  }
}
// CHECK: :[[@LINE-3]]:20: warning: with 2 ranks, a load on rank 0 races with 'MPI_Get' in another thread: both access the same bytes of a buffer [mpi-rma-race]
// CHECK: :[[@LINE-44]]:3: note: the other access is here, and it may not be complete by then

//--- Sections run side by side.
static void work(void) {
#pragma omp parallel sections
  {
#pragma omp section
    fetch(data);
#pragma omp section
    seen = data[FAULTY ? 0 : 1];
  }
}
// CHECK: :[[@LINE-3]]:12: warning: with 2 ranks, a load on rank 0 races with 'MPI_Get' in another thread: both access the same bytes of a buffer [mpi-rma-race]
// CHECK: :[[@LINE-57]]:3: note: the other access is here, and it may not be complete by then

//--- So do the iterations of a loop, outside an ordered block.
static void work(void) {
#pragma omp parallel for ordered
  for (int i = 0; i < 2; ++i) {
#if !FAULTY
#pragma omp ordered
#endif
    if (i == 0)
      fetch(data);
    else
      seen = data[0];
  }
}
// CHECK: :[[@LINE-3]]:14: warning: with 2 ranks, a load on rank 0 races with 'MPI_Get' in another thread: both access the same bytes of a buffer [mpi-rma-race]
// CHECK: :[[@LINE-73]]:3: note: the other access is here, and it may not be complete by then

//--- A task runs until a taskwait.
static void work(void) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task
    fetch(data);
#if !FAULTY
#pragma omp taskwait
#endif
    seen = data[0];
  }
}
// CHECK: :[[@LINE-3]]:12: warning: with 2 ranks, a load on rank 0 races with 'MPI_Get' in another thread: both access the same bytes of a buffer [mpi-rma-race]
// CHECK: :[[@LINE-89]]:3: note: the other access is here, and it may not be complete by then

//--- Only one of two accesses is in a critical section.
static void work(void) {
#pragma omp parallel sections
  {
#pragma omp section
#pragma omp critical
    fetch(data);
#pragma omp section
#if !FAULTY
#pragma omp critical
#endif
    seen = data[0];
  }
}
// CHECK: :[[@LINE-3]]:12: warning: with 2 ranks, a load on rank 0 races with 'MPI_Get' in another thread: both access the same bytes of a buffer [mpi-rma-race]
// CHECK: :[[@LINE-106]]:3: note: the other access is here, and it may not be complete by then
