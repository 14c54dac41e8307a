// RUN: check-findings %s
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

void count_in_bytes(MPI_Comm comm) {
  int x[4] = {0};
  MPI_Send(x, sizeof x, MPI_INT, 0, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' reads past the end of 'x': it needs 64 bytes, and there is room for 16 [mpi-buffer-size]
  // CHECK: :[[@LINE-3]]:7: note: 'x' is declared here
}

void bytes_as_bytes(MPI_Comm comm) {
  int x[4] = {0};
  MPI_Send(x, sizeof x, MPI_BYTE, 0, 0, comm);
}

void offset_not_subtracted(int n, MPI_Comm comm) {
  double *x = malloc(n * sizeof *x);
  MPI_Recv(x + 1, n, MPI_DOUBLE, 0, 0, comm, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Recv' writes past the end of 'x{{.*}}' [mpi-buffer-size]
  free(x);
}

void room_for_ghost_cells(int n, MPI_Comm comm) {
  double *x = malloc((n + 2) * sizeof *x);
  MPI_Recv(x + 1, n, MPI_DOUBLE, 0, 0, comm, MPI_STATUS_IGNORE);
  MPI_Recv(x + n + 1, 1, MPI_DOUBLE, 1, 0, comm, MPI_STATUS_IGNORE);
  free(x);
}

void starts_before_array(int n, MPI_Comm comm) {
  double *x = calloc(n, sizeof *x);
  MPI_Send(x - 1, 1, MPI_DOUBLE, 0, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' reads before the start of 'x{{.*}}' [mpi-buffer-size]
  free(x);
}

void pointer_into_the_middle(int n, MPI_Comm comm) {
  double *x = (double *)calloc(n + 1, sizeof *x) + 1;
  MPI_Send(x - 1, 1, MPI_DOUBLE, 0, 0, comm);
  free(x - 1);
}

void twice_the_length(int n, MPI_Comm comm) {
  int *x = calloc(n, sizeof *x);
  MPI_Bcast(x, 2 * n, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Bcast' writes past the end of 'x' [mpi-buffer-size]
  free(x);
}

void unrelated_length(int n, int m, MPI_Comm comm) {
  int *x = calloc(n, sizeof *x);
  MPI_Bcast(x, m, MPI_INT, 0, comm);
  free(x);
}

void gather_into_one_share(const int *mine) {
  int all[2];
  MPI_Allgather(mine, 2, MPI_INT, all, 2, MPI_INT, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Allgather' writes past the end of 'all' [mpi-buffer-size]
  // CHECK: :[[@LINE-2]]:3: note: the count is per rank, so the buffer must hold that many elements for every rank
}

void gather_on_own_communicator(const int *mine) {
  int all[2];
  MPI_Allgather(mine, 2, MPI_INT, all, 2, MPI_INT, MPI_COMM_SELF);
}

void only_root_has_room(const int *mine, int n, MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  int *all = malloc((rank == 0 ? size * n : 1) * sizeof *all);
  MPI_Gather(mine, n, MPI_INT, all, n, MPI_INT, 0, comm);
  free(all);
}

void fixed_array_suits_some_job(int mine) {
  int all[64];
  MPI_Allgather(&mine, 1, MPI_INT, all, 1, MPI_INT, MPI_COMM_WORLD);
}

struct Record {
  char name[8];
  int ids[2];
  int flags;
};

void member_overrun(struct Record *r, MPI_Comm comm) {
  MPI_Bcast(r->ids, 4, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Bcast' writes past the end of 'r->ids': it needs 16 bytes, and there is room for 8 [mpi-buffer-size]
}

void whole_record_as_bytes(struct Record *r, MPI_Comm comm) {
  MPI_Bcast(r->name, sizeof *r, MPI_BYTE, 0, comm);
}

void matrix_through_its_first_row(MPI_Comm comm) {
  double a[3][4] = {{0}};
  MPI_Bcast(a[0], 12, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&a[1][0], 8, MPI_DOUBLE, 0, comm);
}

void literal_with_terminator(MPI_Comm comm) {
  MPI_Send("stop", strlen("stop") + 1, MPI_CHAR, 0, 0, comm);
}

void small_messages_use_the_stack(int n, MPI_Comm comm) {
  int local[16];
  int *x = n <= 16 ? local : malloc(n * sizeof *x);
  MPI_Recv(x, n, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
  if (x != local)
    free(x);
}

void probed_length_in_elements(MPI_Comm comm) {
  int n;
  MPI_Status status;
  MPI_Probe(0, 0, comm, &status);
  MPI_Get_count(&status, MPI_INT, &n);
  int *x = malloc(n);
  MPI_Recv(x, n, MPI_INT, 0, 0, comm, &status);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Recv' writes past the end of 'x' [mpi-buffer-size]
  free(x);
}

void allocated_by_type_size(int n, MPI_Datatype type, MPI_Comm comm) {
  int bytes;
  MPI_Type_size(type, &bytes);
  void *x = malloc((size_t)n * bytes);
  MPI_Recv(x, n, type, 0, 0, comm, MPI_STATUS_IGNORE);
  free(x);
}
