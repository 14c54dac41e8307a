// Communication whose counterpart is in an unusual place.
// RUN: check-programs %s --extra-arg=-fopenmp
#include "job.h"
#include <pthread.h>

int word;

//--- The root tells the others that it has failed.
static void run(int rank, int size) {
  int status = 0;
  if (rank == 0 && getenv("INPUT") == 0) {
    status = -1;
    MPI_Bcast(&status, 1, MPI_INT, 0, WORLD);
    exit(1);
  }
  if (!FAULTY || rank == 0)
    MPI_Bcast(&status, 1, MPI_INT, 0, WORLD);
}
// CHECK: :[[@LINE-2]]:5: warning: with 2 ranks, rank 0 calls 'MPI_Bcast', but rank 1 never does [mpi-collective-mismatch]

//--- The ranks take turns between barriers.
static void run(int rank, int size) {
  for (int turn = 0; turn < rank; ++turn)
    MPI_Barrier(WORLD);
  for (int turn = FAULTY ? 0 : rank; turn < size; ++turn)
    MPI_Barrier(WORLD);
}
// CHECK: :[[@LINE-2]]:5: warning: with 2 ranks, rank 1 calls 'MPI_Barrier', but rank 0 never does [mpi-collective-mismatch]

//--- Another thread receives.
static void *listen(void *unused) {
  MPI_Recv(&word, 1, MPI_INT, 1, 0, WORLD, MPI_STATUS_IGNORE);
  return unused;
}

static void run(int rank, int size) {
  pthread_t listener;
  if (rank == 1)
    MPI_Send(&word, 1, MPI_INT, 0, 0, WORLD);
  if (rank == 0 && !FAULTY) {
    pthread_create(&listener, 0, listen, 0);
    pthread_join(listener, 0);
  }
}
// CHECK: :[[@LINE-6]]:5: warning: with 2 ranks, rank 0 never receives the message that rank 1 sends it with 'MPI_Send' [mpi-message-mismatch]

//--- The last iteration of a long loop sends.
static void run(int rank, int size) {
  for (int step = 0; step < 50000; ++step) {
    MPI_Barrier(WORLD);
    if (!FAULTY && rank == 0 && step == 49999)
      MPI_Send(&word, 1, MPI_INT, 1, 0, WORLD);
  }
  if (rank == 1)
    MPI_Recv(&word, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
}
// CHECK: :[[@LINE-2]]:5: warning: with 2 ranks, rank 1 waits in 'MPI_Recv' for a message that rank 0 never sends [mpi-deadlock]

//--- Children are found from the rank, so the tree is for any size.
static void run(int rank, int size) {
  if (rank > 0)
    MPI_Recv(&word, 1, MPI_INT, FAULTY ? 0 : (rank - 1) / 2, 0, WORLD,
             MPI_STATUS_IGNORE);
  for (int child = 2 * rank + 1; child <= 2 * rank + 2; ++child)
    if (child < size)
      MPI_Send(&word, 1, MPI_INT, child, 0, WORLD);
}
// CHECK: :[[@LINE-6]]:5: warning: with 4 ranks, rank 3 waits in 'MPI_Recv' for a message that rank 0 never sends [mpi-deadlock]

//--- Each thread has its own copy of what a parallel region declares.
static void run(int rank, int size) {
  int shared = 0;
#pragma omp parallel
  {
    int own = 0;
    int *value = FAULTY ? &shared : &own;
#pragma omp master
    MPI_Bcast(value, 1, MPI_INT, 0, WORLD);
    word = *value;
  }
}
// CHECK: :[[@LINE-3]]:12: warning: with 2 ranks, a load on rank 1 races with 'MPI_Bcast' in another thread: both access the same bytes of a buffer [mpi-rma-race]

//--- The two ways of a branch call different collectives: one warning.
static void run(int rank, int size) {
  if (FAULTY && rank == 0)
    MPI_Allreduce(MPI_IN_PLACE, &word, 1, MPI_INT, MPI_SUM, WORLD);
  else
    MPI_Barrier(WORLD);
}
// CHECK: :[[@LINE-2]]:5: warning: with 2 ranks, rank 1 calls 'MPI_Barrier' where rank 0 calls 'MPI_Allreduce' [mpi-collective-mismatch]
