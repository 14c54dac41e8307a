// RUN: check-findings %s --config='{CheckOptions: {mpi-tidy.Wrappers: "lib_MPI_*=MPI_*; finish=MPI_Wait"}}'
// RUN: mpi-tidy %s -- %mpi_flags | count 0
#include <mpi.h>

int lib_MPI_Isend(const void *, int, MPI_Datatype, int, int, MPI_Comm,
                  MPI_Request *);
int finish(MPI_Request *, MPI_Status *);
// This one has fewer parameters than the routine, so it is not understood.
int lib_MPI_Irecv(void *, int, MPI_Request *);

void written_before_wait(int *x, MPI_Comm comm) {
  MPI_Request req;
  lib_MPI_Isend(x, 1, MPI_INT, 0, 0, comm, &req);
  *x = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is written to while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the send here; complete 'req' first
  finish(&req, MPI_STATUS_IGNORE);
}

void written_after_wait(int *x, MPI_Comm comm) {
  MPI_Request req;
  lib_MPI_Isend(x, 1, MPI_INT, 0, 0, comm, &req);
  finish(&req, MPI_STATUS_IGNORE);
  *x = 0;
}

void other_parameters(int *x) {
  MPI_Request req;
  lib_MPI_Irecv(x, 1, &req);
  *x = 0;
}
