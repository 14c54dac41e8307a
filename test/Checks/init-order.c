// RUN: check-findings %s
#include <mpi.h>

void rank_before_init(int *rank) {
  MPI_Comm_rank(MPI_COMM_WORLD, rank);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Comm_rank' is called before MPI is initialized [mpi-init-order]
  // CHECK: :[[@LINE+1]]:3: note: MPI is initialized here
  MPI_Init(0, 0);
}

void queries_before_init(int *rank) {
  int version, subversion, running;
  MPI_Get_version(&version, &subversion);
  MPI_Initialized(&running);
  if (!running)
    MPI_Init(0, 0);
  MPI_Comm_rank(MPI_COMM_WORLD, rank);
}

static void start(void) { MPI_Init(0, 0); }

void initialized_twice(int *provided) {
  start();
  MPI_Init_thread(0, 0, MPI_THREAD_FUNNELED, provided);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Init_thread' initializes MPI a second time [mpi-init-order]
  // CHECK: :[[@LINE-6]]:27: note: MPI is first initialized here
}

void initialized_one_way_or_other(int threaded, int *provided) {
  if (threaded)
    MPI_Init_thread(0, 0, MPI_THREAD_FUNNELED, provided);
  if (!threaded)
    start();
}

static void ensure_started(void) {
  int running;
  MPI_Initialized(&running);
  if (!running)
    MPI_Init(0, 0);
}

void initialized_on_demand(void) {
  ensure_started();
  MPI_Barrier(MPI_COMM_WORLD);
  ensure_started();
}

void used_and_then_ensured(MPI_Comm comm) {
  MPI_Barrier(comm);
  ensure_started();
}

void freed_after_finalize(MPI_Comm *comm, MPI_Datatype *type) {
  MPI_Finalize();
  MPI_Comm_free(comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Comm_free' is called after MPI is finalized [mpi-init-order]
  // CHECK: :[[@LINE-3]]:3: note: MPI is finalized here
  MPI_Type_free(type);
}

void freed_unless_finalized(MPI_Comm *comm) {
  int finalized;
  MPI_Finalize();
  MPI_Finalized(&finalized);
  if (!finalized)
    MPI_Comm_free(comm);
}

void usage_error_goes_on(int argc) {
  if (argc < 2)
    MPI_Finalize();
  MPI_Barrier(MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Barrier' is called after MPI is finalized [mpi-init-order]
}

void usage_error_returns(int argc) {
  if (argc < 2) {
    MPI_Finalize();
    return;
  }
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
}
