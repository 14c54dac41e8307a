// Buffers, requests and handles are followed through the features of C.
// RUN: check-findings %s
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int Sender(const void *, int, MPI_Datatype, int, int, MPI_Comm,
                   MPI_Request *);

void routine_through_pointer(int *x, MPI_Comm comm) {
  MPI_Request req;
  Sender *start = MPI_Issend;
  start(x, 1, MPI_INT, 0, 0, comm, &req);
  *x = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is written to while 'MPI_Issend' may still be reading it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the send here; complete 'req' first
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

static void finish(MPI_Request *req) { MPI_Wait(req, MPI_STATUS_IGNORE); }

void wait_through_pointer(int *x, MPI_Comm comm) {
  MPI_Request req;
  struct {
    void (*end)(MPI_Request *);
  } ops = {finish};
  MPI_Isend(x, 1, MPI_INT, 0, 0, comm, &req);
  ops.end(&req);
  *x = 0;
}

void goto_skips_wait(int n, MPI_Comm comm, MPI_Request *req) {
  int *x = calloc(8, sizeof *x);
  MPI_Isend(x, 8, MPI_INT, 0, 0, comm, req);
  if (n == 0)
    goto out;
  MPI_Wait(req, MPI_STATUS_IGNORE);
out:
  free(x);
  // CHECK: :[[@LINE-1]]:3: warning: the memory of 'x' is released while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
}

int goto_cleans_up(int n, MPI_Comm comm) {
  int status = 1, *x = NULL;
  MPI_Request req = MPI_REQUEST_NULL;
  MPI_Comm copy = MPI_COMM_NULL;
  if (n < 0 || !(x = calloc(8, sizeof *x)))
    goto out;
  MPI_Comm_dup(comm, &copy);
  MPI_Isend(x, 8, MPI_INT, 0, 0, copy, &req);
  if (n == 0)
    goto out;
  status = 0;
out:
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  if (copy != MPI_COMM_NULL)
    MPI_Comm_free(&copy);
  free(x);
  return status;
}

#define TRY(call)                                                              \
  do {                                                                         \
    int code = (call);                                                         \
    if (code != MPI_SUCCESS)                                                   \
      return code;                                                             \
  } while (0)

int error_macro_hides_nothing(int *x, MPI_Comm comm) {
  MPI_Request req;
  TRY(MPI_Irecv(x, 1, MPI_INT, 0, 0, comm, &req));
  TRY(MPI_Send(x, 1, MPI_INT, 1, 0, comm));
  // CHECK: :[[@LINE-1]]:7: warning: 'MPI_Send' reads 'x' while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:7: note: the buffer is passed to the receive here; complete 'req' first
  TRY(MPI_Wait(&req, MPI_STATUS_IGNORE));
  return 0;
}

int error_paths_owe_nothing(const int *x, MPI_Comm comm) {
  int reply;
  MPI_Comm copy;
  MPI_Request req;
  TRY(MPI_Comm_dup(comm, &copy));
  TRY(MPI_Irecv(&reply, 1, MPI_INT, 0, 0, copy, &req));
  TRY(MPI_Send(x, 1, MPI_INT, 1, 0, copy));
  TRY(MPI_Wait(&req, MPI_STATUS_IGNORE));
  TRY(MPI_Comm_free(&copy));
  return 0;
}

int *reallocated_while_pending(int n, MPI_Comm comm) {
  MPI_Request req;
  int *x = malloc(n * sizeof *x);
  MPI_Irecv(x, n, MPI_INT, 0, 0, comm, &req);
  x = realloc(x, 2 * n * sizeof *x);
  // CHECK: :[[@LINE-1]]:7: warning: the memory of 'x' is reallocated while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  return x;
}

int *reallocated_between_receives(int n, MPI_Comm comm) {
  int *x = malloc(n * sizeof *x);
  MPI_Recv(x, n, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
  x = realloc(x, 2 * n * sizeof *x);
  MPI_Recv(x + n, n, MPI_INT, 1, 0, comm, MPI_STATUS_IGNORE);
  return x;
}

void variable_array_too_short(int n, MPI_Comm comm) {
  double x[n];
  MPI_Recv(x, n + 1, MPI_DOUBLE, 0, 0, comm, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Recv' writes past the end of 'x' [mpi-buffer-size]
  // CHECK: :[[@LINE-3]]:10: note: 'x' is declared here
}

void rows_of_variable_array(int rows, int n, MPI_Comm comm) {
  double x[rows + 2][n];
  MPI_Request reqs[2];
  MPI_Irecv(x[0], n, MPI_DOUBLE, 0, 0, comm, &reqs[0]);
  MPI_Irecv(x[rows + 1], n, MPI_DOUBLE, 1, 0, comm, &reqs[1]);
  MPI_Waitall(2, reqs, MPI_STATUSES_IGNORE);
  MPI_Bcast(x, (rows + 2) * n, MPI_DOUBLE, 0, comm);
}

struct Packet {
  long length;
  double data[];
};

void flexible_member_too_short(int n, MPI_Comm comm) {
  struct Packet *p = malloc(n * sizeof(double));
  MPI_Recv(p->data, n, MPI_DOUBLE, 0, 0, comm, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Recv' writes past the end of 'p->data' [mpi-buffer-size]
  free(p);
}

void flexible_member_fits(int n, MPI_Comm comm) {
  MPI_Request req;
  struct Packet *p = malloc(sizeof *p + n * sizeof(double));
  MPI_Irecv(p->data, n, MPI_DOUBLE, 0, 0, comm, &req);
  p->length = n;
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  free(p);
}

static int outbox;
static MPI_Request pending = MPI_REQUEST_NULL;

void global_written_before_wait(int first, int second, MPI_Comm comm) {
  MPI_Wait(&pending, MPI_STATUS_IGNORE);
  outbox = first;
  MPI_Isend(&outbox, 1, MPI_INT, 0, 0, comm, &pending);
  outbox = second;
  // CHECK: :[[@LINE-1]]:3: warning: 'outbox' is written to while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
}

void static_outlives_the_call(int value, MPI_Comm comm) {
  static int slot;
  MPI_Wait(&pending, MPI_STATUS_IGNORE);
  slot = value;
  MPI_Isend(&slot, 1, MPI_INT, 0, 0, comm, &pending);
}

void library_writes_send_buffer(char *text, int step, MPI_Comm comm) {
  MPI_Request req;
  MPI_Isend(text, 32, MPI_CHAR, 0, 0, comm, &req);
  snprintf(text, 32, "step %d", step);
  // CHECK: :[[@LINE-1]]:3: warning: 'text' is written to while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Isend(text, 32, MPI_CHAR, 0, 0, comm, &req);
  memset(text + 16, 0, 32);
  // CHECK: :[[@LINE-1]]:3: warning: 'text' is written to while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void library_reads_receive_buffer(char *text, char *copy, MPI_Comm comm) {
  MPI_Request req;
  MPI_Irecv(text, 32, MPI_CHAR, 0, 0, comm, &req);
  memcpy(copy, text, 32);
  // CHECK: :[[@LINE-1]]:3: warning: 'text' is read while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Irecv(text, 32, MPI_CHAR, 0, 0, comm, &req);
  printf("%s\n", text);
  // CHECK: :[[@LINE-1]]:3: warning: 'text' is read while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void library_keeps_clear(char *text, char *copy, MPI_Comm comm) {
  MPI_Request req;
  MPI_Isend(text, 32, MPI_CHAR, 0, 0, comm, &req);
  strcpy(copy, text);
  memset(text + 32, 0, 32);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Irecv(text, 32, MPI_CHAR, 0, 0, comm, &req);
  printf("receiving into %p\n", (void *)text);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}
