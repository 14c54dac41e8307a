// A long function that is declared not to return is checked once, and not at each call.
// RUN: check-findings %s
// RUN: exits 1 mpi-tidy --trace=careful %s -- %mpi_flags | not grep '^fail, block'
#include <mpi.h>
#define TEN(x) x x x x x x x x x x

int trace;
__attribute__((noreturn)) void fail(double code) {
  TEN(TEN(trace += 1;))
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} [mpi-buffer-type]
  MPI_Send(&code, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
  MPI_Abort(MPI_COMM_WORLD, 1);
  __builtin_unreachable();
}

__attribute__((noreturn)) void tell(int *code, int peer) {
  MPI_Send(code, 1, MPI_INT, peer, 0, MPI_COMM_WORLD);
  __builtin_trap();
}

void careful(int *x) {
  MPI_Request r;
  MPI_Irecv(x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &r);
  if (trace)
    fail(1);
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  tell(x, 0);
}

void careless(int *x) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [mpi-invalid-argument]
  tell(x, -7);
}
