// Runs get past input, long loops and unseen calls, at several job sizes.
// RUN: check-programs %s
#include "job.h"

double out, in;
double relax(double);

static void shift(int rank, int size) {
  MPI_Sendrecv(&out, 1, MPI_DOUBLE, (rank + 1) % size, 0, &in, 1, MPI_DOUBLE,
               (rank + size - 1) % size, 0, WORLD, IGNORE);
}

//--- A fault follows a million time steps.
static void run(int rank, int size) {
  for (int step = 0; step < 1000000; ++step)
    shift(rank, size);
  MPI_Reduce(&out, &in, 1, MPI_DOUBLE, MPI_SUM, FAULTY ? rank : 0, WORLD);
}
// CHECK: :[[@LINE-2]]:3: warning: with 2 ranks, rank 1 calls 'MPI_Reduce' with root 1, but rank 0 calls it with root 0 [mpi-collective-mismatch]

//--- Rank 0 reads the number of steps, and the fault is in the loop.
static void run(int rank, int size) {
  int steps = 0;
  if (rank == 0 && scanf("%d", &steps) != 1)
    MPI_Abort(WORLD, 1);
  MPI_Bcast(&steps, 1, MPI_INT, 0, WORLD);
  for (int step = 0; step < steps; ++step) {
    if (rank > 0 || FAULTY)
      MPI_Recv(&in, 1, MPI_DOUBLE, (rank + size - 1) % size, 0, WORLD, IGNORE);
    if (rank + 1 < size || FAULTY)
      MPI_Send(&out, 1, MPI_DOUBLE, (rank + 1) % size, 0, WORLD);
  }
}
// CHECK: :[[@LINE-5]]:7: warning: with 2 ranks, rank 0 waits in 'MPI_Recv' for rank 1 to send, in a cycle (0 -> 1 -> 0) that never ends [mpi-deadlock]
// CHECK: :[[@LINE-6]]:7: note: rank 1 waits in 'MPI_Recv'

//--- A fault follows a loop that runs until it converges.
static void run(int rank, int size) {
  double error;
  do {
    shift(rank, size);
    out = relax(in);
    MPI_Allreduce(&out, &error, 1, MPI_DOUBLE, MPI_MAX, WORLD);
  } while (error > 1e-6);
  MPI_Bcast(&out, 1, MPI_DOUBLE, FAULTY ? rank : 0, WORLD);
}
// CHECK: :[[@LINE-2]]:3: warning: with 2 ranks, rank 1 calls 'MPI_Bcast' with root 1, but rank 0 calls it with root 0 [mpi-collective-mismatch]

//--- A fault lies under a condition that all ranks share.
static void run(int rank, int size) {
  int verbose = rank == 0 ? getchar() : 0;
  MPI_Bcast(&verbose, 1, MPI_INT, 0, WORLD);
  if (verbose == 'v' && rank == 0)
    MPI_Recv(&in, 1, MPI_DOUBLE, 1, 0, WORLD, IGNORE);
  if (verbose == 'v' && rank == 1 && !FAULTY)
    MPI_Send(&out, 1, MPI_DOUBLE, 0, 0, WORLD);
}
// CHECK: :[[@LINE-4]]:5: warning: with 2 ranks, rank 0 waits in 'MPI_Recv' for a message that rank 1 never sends [mpi-deadlock]

//--- A tree is right for up to three ranks.
static void run(int rank, int size) {
  if (rank > 0)
    MPI_Recv(&in, 1, MPI_DOUBLE, FAULTY ? 0 : (rank - 1) / 2, 0, WORLD, IGNORE);
  for (int child = 1; child < size; ++child)
    if ((child - 1) / 2 == rank)
      MPI_Send(&out, 1, MPI_DOUBLE, child, 0, WORLD);
}
// CHECK: :[[@LINE-5]]:5: warning: with 4 ranks, rank 3 waits in 'MPI_Recv' for a message that rank 0 never sends [mpi-deadlock]
// CHECK: :[[@LINE-3]]:7: note: this message from rank 1 differs in its source, tag or communicator

//--- A program for two ranks is blamed only for what fails on two as well.
static void run(int rank, int size) {
  if (rank == 0)
    MPI_Send(&out, 1, MPI_DOUBLE, 1, 0, WORLD);
  else
    MPI_Recv(&in, 1, MPI_DOUBLE, 0, FAULTY, WORLD, IGNORE);
}
// CHECK: :[[@LINE-2]]:5: warning: with 2 ranks, rank 1 waits in 'MPI_Recv' for a message that rank 0 never sends [mpi-deadlock]
// CHECK: :[[@LINE-5]]:5: note: this message from rank 0 differs in its source, tag or communicator

//--- The program's own guard gives the size.
static void run(int rank, int size) {
  if (size != 6)
    MPI_Abort(WORLD, 1);
  if (rank == 5)
    MPI_Recv(&in, 1, MPI_DOUBLE, 4, 0, WORLD, IGNORE);
  if (rank == 4 && !FAULTY)
    MPI_Send(&out, 1, MPI_DOUBLE, 5, 0, WORLD);
}
// CHECK: :[[@LINE-4]]:5: warning: with 6 ranks, rank 5 waits in 'MPI_Recv' for a message that rank 4 never sends [mpi-deadlock]

//--- A function in another file may send the message.
void send_result(double *value, int to, MPI_Comm comm);

static void run(int rank, int size) {
  if (rank == 1 && !FAULTY)
    send_result(&out, 0, WORLD);
  if (rank == 0)
    MPI_Recv(&in, 1, MPI_DOUBLE, 1, 0, WORLD, IGNORE);
}
// CHECK: :[[@LINE-2]]:5: warning: with 2 ranks, rank 0 waits in 'MPI_Recv' for a message that rank 1 never sends [mpi-deadlock]

//--- A master hands out work, and has to stop every worker.
static void run(int rank, int size) {
  enum { WORK, STOP };
  MPI_Status status;
  if (rank == 0) {
    for (int task = 0; task < 5 + size - 1 - FAULTY; ++task) {
      MPI_Recv(&in, 1, MPI_DOUBLE, MPI_ANY_SOURCE, 0, WORLD, &status);
      MPI_Send(&out, 1, MPI_DOUBLE, status.MPI_SOURCE, task < 5 ? WORK : STOP,
               WORLD);
    }
    return;
  }
  do {
    MPI_Send(&out, 1, MPI_DOUBLE, 0, 0, WORLD);
    MPI_Recv(&in, 1, MPI_DOUBLE, 0, MPI_ANY_TAG, WORLD, &status);
  } while (status.MPI_TAG != STOP);
}
// CHECK: :[[@LINE-3]]:5: warning: with 2 ranks, rank 1 waits in 'MPI_Recv' for a message that rank 0 never sends [mpi-deadlock]
