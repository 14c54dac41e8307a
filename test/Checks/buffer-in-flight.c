// Buffers of point-to-point and persistent operations.
// RUN: check-findings %s
#include <mpi.h>

void send_buffer_written(int *x, int to, MPI_Comm comm) {
  MPI_Request req;
  MPI_Isend(x, 4, MPI_INT, to, 0, comm, &req);
  x[3] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is written to while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the send here; complete 'req' first
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

int send_buffer_read_and_sent_again(int *x, int to, MPI_Comm comm) {
  MPI_Request req;
  MPI_Isend(x, 4, MPI_INT, to, 0, comm, &req);
  MPI_Send(x, 4, MPI_INT, to, 1, comm);
  x[4] = x[3];
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  return x[3]++;
}

int receive_buffer_read(int from, MPI_Comm comm) {
  int x;
  MPI_Request req;
  MPI_Irecv(&x, 1, MPI_INT, from, 0, comm, &req);
  MPI_Barrier(comm);
  int result = x;
  // CHECK: :[[@LINE-1]]:16: warning: 'x' is read while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-4]]:3: note: the buffer is passed to the receive here; complete 'req' first
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  return result;
}

int receive_buffer_read_after_wait(int from, MPI_Comm comm) {
  int x;
  MPI_Request req;
  MPI_Irecv(&x, 1, MPI_INT, from, 0, comm, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  return x;
}

void receives_overlap(int *x, MPI_Comm comm) {
  MPI_Request reqs[2];
  MPI_Irecv(x, 4, MPI_INT, 0, 0, comm, &reqs[0]);
  MPI_Irecv(x + 3, 4, MPI_INT, 1, 0, comm, &reqs[1]);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Irecv' writes to 'x' while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  MPI_Waitall(2, reqs, MPI_STATUSES_IGNORE);
}

void receives_adjoin(int *x, int n, MPI_Comm comm) {
  MPI_Request reqs[2];
  MPI_Irecv(x, n, MPI_INT, 0, 0, comm, &reqs[0]);
  MPI_Irecv(x + n, n, MPI_INT, 1, 0, comm, &reqs[1]);
  MPI_Waitall(2, reqs, MPI_STATUSES_IGNORE);
}

void forwarded_before_arrival(int *x, int n, MPI_Comm comm) {
  MPI_Request req;
  MPI_Irecv(x, n, MPI_INT, 0, 0, comm, &req);
  MPI_Send(x, n, MPI_INT, 2, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' reads 'x' while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void empty_messages_share_a_buffer(MPI_Comm comm) {
  int token;
  MPI_Request req;
  MPI_Irecv(&token, 0, MPI_INT, 0, 0, comm, &req);
  MPI_Send(&token, 0, MPI_INT, 2, 0, comm);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void null_process_moves_no_data(int *x, MPI_Comm comm) {
  MPI_Request req;
  MPI_Irecv(x, 1, MPI_INT, MPI_PROC_NULL, 0, comm, &req);
  x[0] = 0;
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void flag_ignored(int *x, int *result, MPI_Comm comm) {
  int done;
  MPI_Request req;
  MPI_Irecv(x, 1, MPI_INT, 0, 0, comm, &req);
  MPI_Test(&req, &done, MPI_STATUS_IGNORE);
  *result = *x;
  // CHECK: :[[@LINE-1]]:13: warning: 'x' is read while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void flag_heeded(int *x, int *result, MPI_Comm comm) {
  int done;
  MPI_Request req;
  MPI_Irecv(x, 1, MPI_INT, 0, 0, comm, &req);
  MPI_Request_get_status(req, &done, MPI_STATUS_IGNORE);
  if (done)
    *result = *x;
  do
    MPI_Test(&req, &done, MPI_STATUS_IGNORE);
  while (!done);
  *result = *x;
}

int other_request_completed(MPI_Comm comm) {
  int x[2];
  MPI_Request reqs[2];
  MPI_Irecv(&x[0], 1, MPI_INT, 0, 0, comm, &reqs[0]);
  MPI_Irecv(&x[1], 1, MPI_INT, 1, 0, comm, &reqs[1]);
  MPI_Wait(&reqs[0], MPI_STATUS_IGNORE);
  int first = x[1];
  // CHECK: :[[@LINE-1]]:15: warning: 'x[1]' is read while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  MPI_Wait(&reqs[1], MPI_STATUS_IGNORE);
  return first;
}

int each_read_as_it_arrives(MPI_Comm comm) {
  int x[2], sum = 0, index;
  MPI_Request reqs[2];
  MPI_Irecv(&x[0], 1, MPI_INT, 0, 0, comm, &reqs[0]);
  MPI_Irecv(&x[1], 1, MPI_INT, 1, 0, comm, &reqs[1]);
  for (int i = 0; i < 2; ++i) {
    MPI_Waitany(2, reqs, &index, MPI_STATUS_IGNORE);
    sum += x[index];
  }
  return sum;
}

void local_ends_first(int value, MPI_Comm comm, MPI_Request *req) {
  MPI_Isend(&value, 1, MPI_INT, 0, 0, comm, req);
}
// CHECK: :[[@LINE-1]]:1: warning: 'value' goes out of scope while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]

void callers_memory_lasts(const int *value, MPI_Comm comm, MPI_Request *req) {
  MPI_Isend(value, 1, MPI_INT, 0, 0, comm, req);
}

void persistent_written_while_active(int steps, MPI_Comm comm) {
  int x;
  MPI_Request req;
  MPI_Send_init(&x, 1, MPI_INT, 0, 0, comm, &req);
  for (int step = 0; step < steps; ++step) {
    MPI_Start(&req);
    x = step;
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is written to while 'MPI_Send_init' may still be reading it [mpi-buffer-in-flight]
    // CHECK: :[[@LINE-3]]:5: note: the send is started here
    MPI_Wait(&req, MPI_STATUS_IGNORE);
  }
  MPI_Request_free(&req);
}

void persistent_written_while_inactive(int steps, MPI_Comm comm) {
  int x;
  MPI_Request req;
  MPI_Send_init(&x, 1, MPI_INT, 0, 0, comm, &req);
  for (int step = 0; step < steps; ++step) {
    x = step;
    MPI_Start(&req);
    MPI_Wait(&req, MPI_STATUS_IGNORE);
  }
  MPI_Request_free(&req);
}

void freed_send_reused_at_once(int *x, MPI_Comm comm) {
  MPI_Request req;
  MPI_Isend(x, 1, MPI_INT, 0, 0, comm, &req);
  MPI_Request_free(&req);
  *x = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is written to while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-4]]:3: note: the buffer is passed to the send here; wait for the send instead of freeing its request
  // CHECK: :[[@LINE-4]]:3: note: freeing the request does not end the send
}

void freed_send_reused_after_reply(int *x, int *reply, MPI_Comm comm) {
  MPI_Request req;
  MPI_Isend(x, 1, MPI_INT, 0, 0, comm, &req);
  MPI_Request_free(&req);
  MPI_Recv(reply, 1, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
  *x = 0;
}

// One mistake gives one warning.
int lost_request_owns_nothing(int *x, MPI_Comm comm) {
  MPI_Request req;
  MPI_Irecv(x, 1, MPI_INT, 0, 0, comm, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the receive that 'MPI_Irecv' starts in 'req' is never completed [mpi-request-discarded]
  // CHECK: :[[@LINE+1]]:3: note: its last handle goes out of scope here
  return *x;
}
