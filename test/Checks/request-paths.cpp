// Paths that the program cannot take, or that end it, draw no report.
// RUN: check-findings %s
#include <mpi.h>

struct Forgetful {
  explicit Forgetful(MPI_Comm comm) {
    MPI_Ibarrier(comm, &req);
    // CHECK: :[[@LINE-1]]:5: warning: the collective that 'MPI_Ibarrier' starts in 'req' is never completed [mpi-request-discarded]
    // CHECK: :[[@LINE+9]]:1: note: its last handle goes out of scope here
  }
  ~Forgetful() {}
  int id() const { return 1; }
  MPI_Request req;
};

int temporaryInOneArmDoesNotWait(MPI_Comm comm, bool wanted) {
  return wanted ? Forgetful(comm).id() : 0;
}

struct Pending {
  explicit Pending(MPI_Comm comm) { MPI_Ibarrier(comm, &req); }
  ~Pending() { MPI_Wait(&req, MPI_STATUS_IGNORE); }
  int id() const { return 1; }
  MPI_Request req;
};

// The destructor runs exactly when the constructor did.
int temporaryInOneArmWaits(MPI_Comm comm, bool wanted) {
  return wanted ? Pending(comm).id() : 0;
}

enum Mode { Standard, Synchronous, Buffered };

void oneArmDoesNotStart(const int *x, int to, Mode mode) {
  MPI_Request req;
  if (mode == Standard)
    MPI_Send(x, 1, MPI_INT, to, 0, MPI_COMM_WORLD);
  else if (mode == Synchronous)
    MPI_Issend(x, 1, MPI_INT, to, 0, MPI_COMM_WORLD, &req);
  else if (mode == Buffered)
    MPI_Ibsend(x, 1, MPI_INT, to, 0, MPI_COMM_WORLD, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Wait' is given 'req', which was never set [mpi-request-uninitialized]
  // CHECK: :[[@LINE-9]]:15: note: set it to MPI_REQUEST_NULL here
}

void everyArmStarts(const int *x, int to, Mode mode) {
  MPI_Request req;
  if (mode == Standard)
    MPI_Isend(x, 1, MPI_INT, to, 0, MPI_COMM_WORLD, &req);
  else if (mode == Synchronous)
    MPI_Issend(x, 1, MPI_INT, to, 0, MPI_COMM_WORLD, &req);
  else if (mode == Buffered)
    MPI_Ibsend(x, 1, MPI_INT, to, 0, MPI_COMM_WORLD, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void fatal_error(const char *message);

void errorPathReturns(MPI_Comm comm, int n) {
  MPI_Request req;
  MPI_Ibarrier(comm, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the collective that 'MPI_Ibarrier' starts in 'req' is never completed [mpi-request-discarded]
  // CHECK: :[[@LINE+2]]:5: note: its last handle goes out of scope here
  if (n < 0)
    return;
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void errorPathIsFatal(MPI_Comm comm, int n) {
  MPI_Request req;
  MPI_Ibarrier(comm, &req);
  if (n < 0) {
        fatal_error("negative length");
    req = MPI_REQUEST_NULL;
  }
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void reportIsFollowedByReturn(MPI_Comm comm, int n) {
  MPI_Request req;
  // CHECK: :[[@LINE+1]]:3: warning: the collective that 'MPI_Ibarrier' starts in 'req' is never completed
  MPI_Ibarrier(comm, &req);
  if (n < 0) {
    fatal_error("negative length");
    return;
  }
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}
