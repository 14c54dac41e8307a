// Files, topologies, packing and kinds of handle. Each fault goes away with FIXED.
// RUN: check-findings %s
// RUN: mpi-tidy %s -- %mpi_flags -DFIXED=1
#include <mpi.h>

#ifndef FIXED
#define FIXED 0
#endif
#define WORLD MPI_COMM_WORLD
#define OPEN(mode, file) MPI_File_open(WORLD, "data", mode, MPI_INFO_NULL, file)

void invalid_mode(MPI_File *file) {
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_File_open' is given an invalid mode: MPI_MODE_RDONLY cannot go with
  OPEN(MPI_MODE_CREATE | (FIXED ? MPI_MODE_RDWR : MPI_MODE_RDONLY), file);
}

void seek_in_stream(int *x) {
  MPI_File file;
  OPEN(MPI_MODE_WRONLY | (FIXED ? 0 : MPI_MODE_SEQUENTIAL), &file);
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} opened with MPI_MODE_SEQUENTIAL [mpi-file-access]
  MPI_File_write_at(file, 8, x, 1, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

void wrong_end(int *x) {
  MPI_File file;
  OPEN(MPI_MODE_RDWR, &file);
  MPI_File_write_all_begin(file, x, 1, MPI_INT);
  if (FIXED)
    MPI_File_write_all_end(file, x, MPI_STATUS_IGNORE);
  else
    // CHECK: [[@LINE+1]]:5: warning: {{.*}} to end what 'MPI_File_write_all_begin' has begun
    MPI_File_write_ordered_end(file, x, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

void close_too_early(int *x) {
  MPI_File file;
  MPI_Request request;
  OPEN(MPI_MODE_RDWR, &file);
  MPI_File_iwrite(file, x, 1, MPI_INT, &request);
  if (FIXED)
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_File_close' is called on 'file' before 'MPI_File_iwrite' is complete
  MPI_File_close(&file);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

struct log {
  MPI_File file;
};

void open_log(struct log *l) { OPEN(FIXED ? MPI_MODE_WRONLY : MPI_MODE_RDONLY, &l->file); }

void append(struct log *l, int *x) {
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} on 'l->file', which was opened with MPI_MODE_RDONLY
  MPI_File_write(l->file, x, 1, MPI_INT, MPI_STATUS_IGNORE);
}

// Both know the mode before they write.
struct output {
  MPI_File file;
  int writes;
};

void open_input(struct output *o) { OPEN(MPI_MODE_RDONLY, &o->file); }

void finish(struct output *o, int *x) {
  if (o->writes)
    MPI_File_write(o->file, x, 1, MPI_INT, MPI_STATUS_IGNORE);
}

void ask_for_mode(int *x) {
  MPI_File file;
  int mode;
  OPEN(MPI_MODE_RDONLY, &file);
  MPI_File_get_amode(file, &mode);
  if (!(mode & MPI_MODE_RDONLY))
    MPI_File_write(file, x, 1, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

void shift_without_grid(MPI_Comm grid, int *from, int *to) {
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} a communicator without a Cartesian topology
  MPI_Cart_shift(FIXED ? grid : WORLD, 0, 1, from, to);
}

void few_coordinates(int *extents, int *wraps, int *place) {
  MPI_Comm grid;
  MPI_Cart_create(WORLD, 3, extents, wraps, 0, &grid);
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} too little room for the grid's 3 dimensions
  MPI_Cart_coords(grid, 0, 2 + FIXED, place);
  MPI_Comm_free(&grid);
}

void pack_while_sending(int *x) {
  char packed[64];
  int position = 0;
  MPI_Request request;
  MPI_Isend(packed, 64, MPI_PACKED, 0, 0, WORLD, &request);
  if (FIXED)
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  // CHECK: [[@LINE+1]]:3: warning: 'packed' is written to while 'MPI_Isend'
  MPI_Pack(x, 1, MPI_INT, packed, 64, &position, WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void swapped_handles(int *in, int *out) {
#if FIXED
  MPI_Allreduce(in, out, 1, MPI_INT, MPI_SUM, WORLD);
  MPI_Barrier(WORLD);
#else
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Allreduce' is given MPI_SUM, an operation, where it takes a datatype
  MPI_Allreduce(in, out, 1, (MPI_Datatype)MPI_SUM, (MPI_Op)MPI_INT, WORLD);
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Barrier' is given the number 91 where it takes a communicator
  MPI_Barrier((MPI_Comm)91);
#endif
}

// The model has no name for this datatype.
void size_of_rare_type(int *size) { MPI_Type_size(MPI_LONG_DOUBLE_INT, size); }

void null_target_type(int *x, MPI_Win win) {
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Put' is given '0 ? {{.*}}MPI_INT{{.*}}MPI_DATATYPE_NULL{{.*}} [mpi-handle-lifetime]
  MPI_Put(x, 1, MPI_INT, 1, 0, 1, FIXED ? MPI_INT : MPI_DATATYPE_NULL, win);
}

void lock_between_fences(int *base, int *x) {
  MPI_Win win;
  MPI_Win_create(base, 4, 4, MPI_INFO_NULL, WORLD, &win);
  MPI_Win_fence(FIXED ? MPI_MODE_NOSUCCEED : 0, win);
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, win);
  MPI_Put(x, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
  MPI_Win_unlock(0, win);
  // CHECK: [[@LINE+1]]:3: warning: {{.*}}closes a fence epoch on 'win' that has a lock inside it
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
}

// Whether the grid wraps is not known.
int main(int argc, char **argv) {
  MPI_Comm comm = WORLD;
  MPI_Init(&argc, &argv);
  int wraps = argv[1][0], rank, size, below, above, in, out = 0;
  MPI_Comm line;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  MPI_Cart_create(comm, 1, &size, &wraps, 0, &line);
  MPI_Cart_shift(line, 0, 1, &below, &above);
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} [mpi-deadlock]
  MPI_Sendrecv(&out, 1, MPI_INT, above, 0, &in, 1, MPI_INT, FIXED ? below : above, 0, line, MPI_STATUS_IGNORE);
  MPI_Comm_free(&line);
  MPI_Finalize();
}
