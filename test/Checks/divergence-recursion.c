// What a function of a recursion does is the same whichever is asked about first.
// RUN: check-findings %s
#include <mpi.h>
#include <stdlib.h>

int me, is_open;
void stop(int code);

void start(void) { MPI_Comm_rank(MPI_COMM_WORLD, &me); }

void fail(void) { stop(1); }

void close_files(void) {
  if (is_open)
    fail();
}

void stop(int code) {
  MPI_Barrier(MPI_COMM_WORLD);
  close_files();
  MPI_Finalize();
  exit(code);
}

void stop_on_all(void) {
  if (me == 0)
    stop(0);
  else
    stop(2);
}

void fail_on_root(void) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [mpi-collective-mismatch]
  if (me == 0)
    fail();
}

void fail_on_all(void) {
  if (me == 0)
    fail();
  else
    stop(2);
}
