// RUN: check-findings %s
#include <mpi.h>

void used_after_free(MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
  MPI_Comm_free(&copy);
  MPI_Barrier(copy);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Barrier' is given 'copy', which is MPI_COMM_NULL [mpi-handle-lifetime]
}

void freed_while_pending(const int *x, MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Datatype pair;
  MPI_Request req;
  MPI_Comm_dup(comm, &copy);
  MPI_Type_contiguous(2, MPI_INT, &pair);
  MPI_Type_commit(&pair);
  MPI_Isend(x, 1, pair, 0, 0, copy, &req);
  MPI_Type_free(&pair);
  MPI_Comm_free(&copy);
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

static void release(MPI_Comm comm) { MPI_Comm_free(&comm); }

void copy_used_after_free(int *size, MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
  release(copy);
  MPI_Comm_size(copy, size);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Comm_size' is given 'copy', which is a copy of the handle of a freed communicator [mpi-handle-lifetime]
  // CHECK: :[[@LINE-8]]:38: note: it is freed here, which resets only the copy that the call is given
}

void copy_used_before_free(int *size, MPI_Comm comm) {
  MPI_Comm copy;
  MPI_Comm_dup(comm, &copy);
  MPI_Comm_size(copy, size);
  release(copy);
}

void freed_twice(MPI_Info *info) {
  MPI_Info_create(info);
  MPI_Info_free(info);
  MPI_Info_free(info);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Info_free' is given 'info', which is MPI_INFO_NULL [mpi-handle-lifetime]
}

void second_free_guarded(MPI_Info *info) {
  MPI_Info_create(info);
  MPI_Info_free(info);
  if (*info != MPI_INFO_NULL)
    MPI_Info_free(info);
}

void outer_type_not_committed(const int *x, MPI_Comm comm) {
  MPI_Datatype inner, outer;
  MPI_Type_contiguous(2, MPI_INT, &inner);
  MPI_Type_commit(&inner);
  MPI_Type_contiguous(2, inner, &outer);
  MPI_Send(x, 1, outer, 0, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' is given 'outer', which was not committed [mpi-handle-lifetime]
  // CHECK: :[[@LINE-3]]:3: note: the datatype is created here; call MPI_Type_commit before using it
  MPI_Send(x, 1, outer, 1, 0, comm);
  MPI_Type_free(&inner);
  MPI_Type_free(&outer);
}

void inner_type_not_committed(const int *x, int *bytes, MPI_Comm comm) {
  MPI_Datatype inner, outer, copy;
  MPI_Type_contiguous(2, MPI_INT, &inner);
  MPI_Type_size(inner, bytes);
  MPI_Type_contiguous(2, inner, &outer);
  MPI_Type_free(&inner);
  MPI_Type_commit(&outer);
  MPI_Type_dup(outer, &copy);
  MPI_Send(x, 1, copy, 0, 0, comm);
  MPI_Type_free(&copy);
  MPI_Type_free(&outer);
}

void created_on_one_rank(int *x, MPI_Comm comm) {
  int rank;
  MPI_Datatype type;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0)
    type = MPI_INT;
  MPI_Bcast(x, 1, type, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Bcast' is given 'type', which was never set [mpi-handle-lifetime]
}

void ignored_away_from_root(const int *x, int *all, MPI_Comm comm) {
  int rank;
  MPI_Datatype type = MPI_DATATYPE_NULL;
  MPI_Comm_rank(comm, &rank);
  if (rank == 0)
    type = MPI_INT;
  MPI_Gather(x, 1, MPI_INT, all, 1, type, 0, comm);
}

void null_datatype(const int *x, int *all, MPI_Comm comm) {
  MPI_Datatype type = MPI_DATATYPE_NULL;
  MPI_Allgather(x, 1, type, all, 1, MPI_INT, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Allgather' is given 'type', which is MPI_DATATYPE_NULL [mpi-handle-lifetime]
}

void null_datatype_in_place(int *all, MPI_Comm comm) {
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all, 1, MPI_INT, comm);
}

void null_origin_type_with_no_op(int *x, MPI_Win win) {
  MPI_Get_accumulate(0, 0, MPI_DATATYPE_NULL, x, 1, MPI_INT, 0, 0, 1, MPI_INT,
                     MPI_NO_OP, win);
}

void zeroed_communicator(void) {
  struct {
    MPI_Comm comm;
  } solver = {0};
  MPI_Barrier(solver.comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Barrier' is given 'solver.comm', which is zero, not the handle of any communicator [mpi-handle-lifetime]
}

void outsiders_use_the_split(MPI_Comm comm) {
  int rank;
  MPI_Comm part;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_split(comm, rank == 0 ? MPI_UNDEFINED : 1, 0, &part);
  MPI_Comm_free(&part);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Comm_free' is given 'part', which is MPI_COMM_NULL [mpi-handle-lifetime]
}

void members_use_the_split(MPI_Comm comm) {
  int rank;
  MPI_Comm part;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_split(comm, rank == 0 ? MPI_UNDEFINED : 1, 0, &part);
  if (part != MPI_COMM_NULL)
    MPI_Comm_free(&part);
}

void null_file_sets_the_default_handler(void) {
  MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
}

void peer_communicator_matters_at_leader(MPI_Comm local, MPI_Comm peers,
                                         MPI_Comm *bridge) {
  int rank;
  MPI_Comm_rank(local, &rank);
  MPI_Intercomm_create(local, 0, rank == 0 ? peers : MPI_COMM_NULL, 1, 0,
                       bridge);
}
