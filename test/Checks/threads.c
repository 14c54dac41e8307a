// The calls that OpenMP's threads make. Each fault goes away with FIXED.
// RUN: check-findings %s --extra-arg=-fopenmp
// RUN: mpi-tidy %s -- %mpi_flags -fopenmp -DFIXED=1
// RUN: exits 1 mpi-tidy %s -- %mpi_flags -fopenmp -DFIXED=1 -DLEVEL=MPI_THREAD_SERIALIZED \
// RUN:   | FileCheck %s --check-prefix=SERIAL --implicit-check-not=warning:
// RUN: exits 1 mpi-tidy %s -- %mpi_flags -fopenmp -DFIXED=1 -DLEVEL=MPI_THREAD_FUNNELED \
// RUN:   | FileCheck %s --check-prefix=FUNNEL
// RUN: exits 1 mpi-tidy %s --checks='-*,portability-mpi-thread-level' -- %mpi_flags -fopenmp -DLEVEL=MPI_THREAD_SINGLE \
// RUN:   | grep 'asks for a single thread'
// RUN: exits 1 mpi-tidy %s --checks='-*,portability-mpi-thread-level' -- %mpi_flags -fopenmp | grep 'never looks at'
// RUN: mpi-tidy %s --checks='-*,portability-mpi-thread-level' -- %mpi_flags -fopenmp -DFIXED=1
#include <mpi.h>

#ifndef FIXED
#define FIXED 0
#endif
#ifndef LEVEL
#define LEVEL MPI_THREAD_MULTIPLE
#endif
int omp_get_thread_num(void);
int is_my_turn(void);

int start(void) {
  int provided;
  MPI_Init_thread(0, 0, LEVEL, &provided);
#if FIXED
  return provided >= LEVEL;
#else
  return 1;
#endif
}

static void meet(MPI_Comm comm) {
  // FUNNEL: [[@LINE+2]]:3: warning: 'MPI_Barrier' may be called by a thread other than the main one
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Barrier' may be called while another thread is in a collective on 'comm'
  MPI_Barrier(comm);
}

void all_meet(MPI_Comm comm) {
#pragma omp parallel
  {
#if FIXED
#pragma omp single
#endif
    meet(comm);
  }
}

void each_has_a_communicator(MPI_Comm *comms) {
#pragma omp parallel
#pragma omp critical
  MPI_Barrier(comms[omp_get_thread_num()]);
}

void one_is_chosen(MPI_Comm comm) {
#pragma omp parallel
  {
    if (omp_get_thread_num() == 0)
      MPI_Barrier(comm);
    if (is_my_turn())
      MPI_Barrier(comm);
  }
}

void share_a_request(int *in) {
  MPI_Request request;
#if FIXED
#pragma omp parallel private(request)
#else
#pragma omp parallel
#endif
  {
    // SERIAL: [[@LINE+2]]:5: warning: 'MPI_Irecv' may be called while another thread is in MPI
    // CHECK: [[@LINE+1]]:5: warning: 'MPI_Irecv' changes 'request' while another thread may be using it
    MPI_Irecv(&in[omp_get_thread_num()], 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
}

void free_too_early(int *out) {
  MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_INT, &pair);
  MPI_Type_commit(&pair);
#pragma omp parallel
  {
#pragma omp single nowait
    MPI_Send(out, 1, pair, 0, 0, MPI_COMM_WORLD);
#if FIXED
#pragma omp barrier
#endif
#pragma omp single
    // CHECK: [[@LINE+1]]:5: warning: 'MPI_Type_free' changes 'pair' while another thread
    MPI_Type_free(&pair);
  }
}

void probe_together(void) {
#pragma omp parallel
  {
    int value;
#if FIXED
#pragma omp critical
#endif
    {
      MPI_Status status;
      // CHECK: [[@LINE+1]]:7: warning: 'MPI_Probe' may find a message that another thread then receives
      MPI_Probe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &status);
      MPI_Recv(&value, 1, MPI_INT, status.MPI_SOURCE, 0, MPI_COMM_WORLD, &status);
    }
  }
}

void send_unfinished(void) {
  int parts[8] = {0};
#pragma omp parallel num_threads(8)
  {
    parts[omp_get_thread_num()] = 1;
#if FIXED
#pragma omp barrier
#endif
#pragma omp master
    // CHECK: [[@LINE+1]]:5: warning: 'MPI_Send' is given 'parts' while other threads may still be filling it
    MPI_Send(parts, 8, MPI_INT, 0, 0, MPI_COMM_WORLD);
  }
}

void send_private(int value) {
#if FIXED
#pragma omp parallel firstprivate(value)
#else
#pragma omp parallel private(value)
#endif
#pragma omp master
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} private copy of 'value', which was never set{{.*}} [mpi-invalid-argument]
  MPI_Send(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
}

void stop(void) {
#pragma omp parallel
  if (omp_get_thread_num() == !FIXED)
    // CHECK: [[@LINE+1]]:5: warning: 'MPI_Finalize' may be called by a thread other than the one that initialized MPI
    MPI_Finalize();
}

void omp_set_num_threads(int);

void main_thread_alone(MPI_Comm comm, int threaded) {
#pragma omp parallel masked
  MPI_Barrier(comm);
#pragma omp parallel if (threaded)
  MPI_Barrier(comm);
  omp_set_num_threads(1);
#pragma omp parallel
  MPI_Barrier(comm);
}

void only_if_provided(int provided, int *out) {
  if (provided == MPI_THREAD_MULTIPLE) {
#pragma omp parallel for
    for (int i = 0; i < 8; ++i)
      MPI_Send(out + i, 1, MPI_INT, 0, i, MPI_COMM_WORLD);
  }
}

static MPI_Request in_flight;
#if FIXED
#pragma omp threadprivate(in_flight)
#endif

void global_request(int *out) {
#pragma omp parallel
  {
    // SERIAL: [[@LINE+2]]:5: warning: 'MPI_Isend' may be called while another thread is in MPI
    // CHECK: [[@LINE+1]]:5: warning: 'MPI_Isend' changes 'in_flight' while another thread may be using it
    MPI_Isend(out, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &in_flight);
    MPI_Wait(&in_flight, MPI_STATUS_IGNORE);
  }
}
