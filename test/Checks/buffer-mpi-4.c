// Buffers of partitioned, persistent collective and large-count routines.
// REQUIRES: mpich
// RUN: check-findings %s
#include <mpi.h>
#include <stdlib.h>

void partitions_released_early(MPI_Comm comm) {
  MPI_Request req;
  double *x = calloc(8, sizeof *x);
  MPI_Psend_init(x, 2, 4, MPI_DOUBLE, 0, 0, comm, MPI_INFO_NULL, &req);
  MPI_Start(&req);
  MPI_Pready_range(0, 1, req);
  free(x);
  // CHECK: :[[@LINE-1]]:3: warning: the memory of 'x' is released while 'MPI_Psend_init' may still be reading it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-5]]:3: note: the buffer is passed to the partitioned send here; complete 'req' first
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Request_free(&req);
}

void partition_written_when_ready(double *x, MPI_Comm comm) {
  MPI_Request req;
  MPI_Psend_init(x, 2, 4, MPI_DOUBLE, 0, 0, comm, MPI_INFO_NULL, &req);
  MPI_Start(&req);
  MPI_Pready(0, req);
  x[0] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is written to while 'MPI_Psend_init' may still be reading it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the partitioned send is started here
  MPI_Pready(1, req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Request_free(&req);
}

void partitions_filled_in_turn(MPI_Comm comm) {
  MPI_Request req;
  double *x = calloc(8, sizeof *x);
  MPI_Psend_init(x, 2, 4, MPI_DOUBLE, 0, 0, comm, MPI_INFO_NULL, &req);
  MPI_Start(&req);
  for (int part = 0; part < 2; ++part) {
    x[4 * part] = part;
    MPI_Pready(part, req);
  }
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Request_free(&req);
  free(x);
}

void partitions_outgrow_buffer(MPI_Comm comm, MPI_Request *req) {
  static double x[4];
  MPI_Precv_init(x, 2, 4, MPI_DOUBLE, 0, 0, comm, MPI_INFO_NULL, req);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Precv_init' writes past the end of 'x': it needs 64 bytes, and there is room for 32 [mpi-buffer-size]
  // CHECK: :[[@LINE-3]]:17: note: 'x' is declared here
}

void partition_read_on_arrival(double *first, MPI_Comm comm) {
  double x[8];
  int arrived = 0;
  MPI_Request req;
  MPI_Precv_init(x, 2, 4, MPI_DOUBLE, 0, 0, comm, MPI_INFO_NULL, &req);
  MPI_Start(&req);
  while (!arrived)
    MPI_Parrived(req, 0, &arrived);
  *first = x[0];
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Request_free(&req);
}

void counts_changed_between_starts(int *all, int *counts, const int *displs,
                                   MPI_Comm comm) {
  MPI_Request req;
  MPI_Allgatherv_init(MPI_IN_PLACE, 0, MPI_INT, all, counts, displs, MPI_INT,
                      comm, MPI_INFO_NULL, &req);
  MPI_Start(&req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  counts[0] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'counts' is written to while 'MPI_Allgatherv_init' may still be reading it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-6]]:3: note: the buffer is passed to the collective here; free 'req' first
  MPI_Start(&req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Request_free(&req);
}

void data_changed_between_starts(int *all, int *counts, const int *displs,
                                 MPI_Comm comm) {
  MPI_Request req;
  MPI_Allgatherv_init(MPI_IN_PLACE, 0, MPI_INT, all, counts, displs, MPI_INT,
                      comm, MPI_INFO_NULL, &req);
  MPI_Start(&req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  all[0] = 0;
  MPI_Start(&req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Request_free(&req);
  counts[0] = 0;
}

void large_count_in_bytes(MPI_Count n, MPI_Comm comm) {
  double *x = malloc(n * sizeof *x);
  MPI_Bcast_c(x, n * sizeof *x, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Bcast_c' writes past the end of 'x' [mpi-buffer-size]
  free(x);
}

void large_count_in_elements(MPI_Count n, MPI_Comm comm) {
  double *x = malloc(n * sizeof *x);
  MPI_Bcast_c(x, n, MPI_DOUBLE, 0, comm);
  free(x);
}
