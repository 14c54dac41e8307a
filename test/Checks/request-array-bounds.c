// RUN: check-findings %s
#include <mpi.h>
#include <stdlib.h>

void loop_passes_end(MPI_Comm comm) {
  MPI_Request reqs[2];
  for (int i = 0; i <= 2; ++i) {
    MPI_Ibarrier(comm, &reqs[i]);
    // CHECK: :[[@LINE-1]]:5: warning: 'MPI_Ibarrier' is given 'reqs[i]', which lies outside its request array [mpi-request-array-bounds]
    // CHECK: :[[@LINE-4]]:15: note: the array is created here and has 2 elements
    MPI_Wait(&reqs[i], MPI_STATUS_IGNORE);
  }
}

void loop_stops_at_end(MPI_Comm comm) {
  MPI_Request reqs[2];
  for (int i = 0; i < 2; ++i) {
    MPI_Ibarrier(comm, &reqs[i]);
    MPI_Wait(&reqs[i], MPI_STATUS_IGNORE);
  }
}

void count_is_in_bytes(MPI_Comm comm) {
  MPI_Request reqs[1];
  MPI_Ibarrier(comm, &reqs[0]);
  MPI_Waitall(sizeof reqs, reqs, MPI_STATUSES_IGNORE);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Waitall' is given the count 'sizeof reqs', which reaches past the end of the request array 'reqs' [mpi-request-array-bounds]
  // CHECK: :[[@LINE-4]]:15: note: the array is created here and has 1 element
}

void count_is_in_elements(MPI_Comm comm) {
  MPI_Request reqs[1];
  MPI_Ibarrier(comm, &reqs[0]);
  MPI_Waitall(sizeof reqs / sizeof *reqs, reqs, MPI_STATUSES_IGNORE);
}

void half_as_many_statuses(MPI_Request *reqs, int n) {
  MPI_Status *statuses = malloc(n * sizeof *statuses);
  MPI_Waitall(2 * n, reqs, statuses);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Waitall' is given the count '2 * n', which reaches past the end of the status array 'statuses' [mpi-request-array-bounds]
  // CHECK: :[[@LINE-3]]:26: note: the array is created here
  free(statuses);
}

void as_many_statuses(MPI_Request *reqs, int n) {
  MPI_Status *statuses = malloc(2 * n * sizeof *statuses);
  MPI_Waitall(2 * n, reqs, statuses);
  free(statuses);
}

void capacity_unrelated_to_count(MPI_Request *reqs, int n, int capacity) {
  MPI_Status *statuses = malloc(capacity * sizeof *statuses);
  MPI_Waitall(n, reqs, statuses);
  free(statuses);
}

void too_few_indices(MPI_Request *reqs) {
  int done, which[2];
  MPI_Waitsome(4, reqs, &done, which, MPI_STATUSES_IGNORE);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Waitsome' is given the count '4', which reaches past the end of the index array 'which' [mpi-request-array-bounds]
  // CHECK: :[[@LINE-3]]:13: note: the array is created here and has 2 elements
}

void enough_indices(MPI_Request *reqs) {
  int done, which[4];
  MPI_Waitsome(4, reqs, &done, which, MPI_STATUSES_IGNORE);
}

void undefined_index_used(MPI_Comm comm, int *seen) {
  int which, done;
  MPI_Request reqs[1];
  MPI_Ibarrier(comm, &reqs[0]);
  MPI_Testany(1, reqs, &which, &done, MPI_STATUS_IGNORE);
  seen[which] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: this index is MPI_UNDEFINED, which lies outside any array [mpi-request-array-bounds]
  // CHECK: :[[@LINE-2]]:3: note: a wait or test for any request gives this index when none completes or none is active
  MPI_Waitall(1, reqs, MPI_STATUSES_IGNORE);
}

void undefined_index_excluded(MPI_Comm comm, int *seen) {
  int which, done;
  MPI_Request reqs[1];
  MPI_Ibarrier(comm, &reqs[0]);
  MPI_Testany(1, reqs, &which, &done, MPI_STATUS_IGNORE);
  if (which != MPI_UNDEFINED)
    seen[which] = 1;
  MPI_Waitall(1, reqs, MPI_STATUSES_IGNORE);
}
