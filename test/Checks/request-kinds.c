// Each family of routines starts a request that must be completed.
// RUN: check-findings %s
#include <mpi.h>

void profiling_name_lost(const int *x, int to) {
  MPI_Request req;
  PMPI_Issend(x, 1, MPI_INT, to, 0, MPI_COMM_WORLD, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the send that 'MPI_Issend' starts in 'req' is never completed [mpi-request-discarded]
  // CHECK: :[[@LINE+1]]:1: note: its last handle goes out of scope here
}

void profiling_name_completed(const int *x, int to) {
  MPI_Request req;
  MPI_Issend(x, 1, MPI_INT, to, 0, MPI_COMM_WORLD, &req);
  PMPI_Wait(&req, MPI_STATUS_IGNORE);
}

void matched_receive_lost(int *x, MPI_Message *message) {
  MPI_Request req;
  MPI_Imrecv(x, 1, MPI_INT, message, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the receive that 'MPI_Imrecv' starts in 'req' is never completed [mpi-request-discarded]
  // CHECK: :[[@LINE+1]]:1: note: its last handle goes out of scope here
}

void matched_receive_completed(int *x, MPI_Message *message) {
  MPI_Request req;
  MPI_Imrecv(x, 1, MPI_INT, message, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void neighbourhood_lost(const int *out, int *in, MPI_Comm grid) {
  MPI_Request req;
  MPI_Ineighbor_alltoall(out, 1, MPI_INT, in, 1, MPI_INT, grid, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the collective that 'MPI_Ineighbor_alltoall' starts in 'req' is never completed [mpi-request-discarded]
  // CHECK: :[[@LINE+1]]:1: note: its last handle goes out of scope here
}

void neighbourhood_completed(const int *out, int *in, MPI_Comm grid) {
  MPI_Request req;
  MPI_Ineighbor_alltoall(out, 1, MPI_INT, in, 1, MPI_INT, grid, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void file_write_lost(MPI_File file, const int *x) {
  MPI_Request req;
  MPI_File_iwrite_at(file, 0, x, 1, MPI_INT, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the file access that 'MPI_File_iwrite_at' starts in 'req' is never completed [mpi-request-discarded]
  // CHECK: :[[@LINE+1]]:1: note: its last handle goes out of scope here
}

void file_write_completed(MPI_File file, const int *x) {
  MPI_Request req;
  MPI_File_iwrite_at(file, 0, x, 1, MPI_INT, &req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void unlock_completes_no_request(MPI_Win win, int *x, int peer) {
  MPI_Request req;
  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  MPI_Rget(x, 1, MPI_INT, peer, 0, 1, MPI_INT, win, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the get that 'MPI_Rget' starts in 'req' is never completed [mpi-request-discarded]
  // CHECK: :[[@LINE+2]]:1: note: its last handle goes out of scope here
  MPI_Win_unlock(peer, win);
}

void wait_may_follow_unlock(MPI_Win win, int *x, int peer) {
  MPI_Request req;
  MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win);
  MPI_Rget(x, 1, MPI_INT, peer, 0, 1, MPI_INT, win, &req);
  MPI_Win_unlock(peer, win);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

MPI_Grequest_query_function on_query;
MPI_Grequest_free_function on_free;
MPI_Grequest_cancel_function on_cancel;

void generalized_lost(void *state) {
  MPI_Request req;
  MPI_Grequest_start(on_query, on_free, on_cancel, state, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the operation that 'MPI_Grequest_start' starts in 'req' is never completed [mpi-request-discarded]
  // CHECK: :[[@LINE+2]]:1: note: its last handle goes out of scope here
  MPI_Grequest_complete(req);
}

void generalized_completed(void *state) {
  MPI_Request req;
  MPI_Grequest_start(on_query, on_free, on_cancel, state, &req);
  MPI_Grequest_complete(req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void persistent_lost_while_active(int *x, int from) {
  MPI_Request req;
  MPI_Recv_init(x, 1, MPI_INT, from, 0, MPI_COMM_WORLD, &req);
  // CHECK: :[[@LINE-1]]:3: warning: the receive that 'MPI_Recv_init' sets up in 'req' is never completed [mpi-request-discarded]
  // CHECK: :[[@LINE+2]]:3: note: the receive is started here
  // CHECK: :[[@LINE+2]]:1: note: its last handle goes out of scope here
  MPI_Start(&req);
}

void persistent_completed(int *x, int from) {
  MPI_Request req;
  MPI_Recv_init(x, 1, MPI_INT, from, 0, MPI_COMM_WORLD, &req);
  MPI_Start(&req);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
  MPI_Request_free(&req);
}
