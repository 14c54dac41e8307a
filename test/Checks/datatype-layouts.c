// A derived datatype owns its elements, and not the gaps between them.
// RUN: check-findings %s
#include <mpi.h>
#include <stddef.h>

static MPI_Datatype committed(MPI_Datatype type) {
  MPI_Type_commit(&type);
  return type;
}

#define SEND(buffer, count, type)                                              \
  do {                                                                         \
    type = committed(type);                                                    \
    MPI_Send(buffer, count, type, 0, 0, MPI_COMM_WORLD);                       \
    MPI_Type_free(&type);                                                      \
  } while (0)

#define RECEIVE(buffer, type, req)                                             \
  MPI_Request req;                                                             \
  MPI_Type_commit(&type);                                                      \
  MPI_Irecv(buffer, 1, type, 0, 0, MPI_COMM_WORLD, &req);                      \
  MPI_Type_free(&type)

void contiguous_counted_twice(void) {
  double x[6] = {0};
  MPI_Datatype triple;
  MPI_Type_contiguous(3, MPI_DOUBLE, &triple);
  SEND(x, 6, triple);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' reads past the end of 'x': it needs 144 bytes, and there is room for 48 [mpi-buffer-size]
  // CHECK: :[[@LINE-16]]:5: note: expanded from macro 'SEND'
  // CHECK: :[[@LINE-6]]:10: note: 'x' is declared here
}

void contiguous_fits(void) {
  double x[6] = {0};
  MPI_Datatype triple;
  MPI_Type_contiguous(3, MPI_DOUBLE, &triple);
  SEND(x, 2, triple);
}

void vector_element_written(double grid[4][5]) {
  MPI_Datatype column;
  MPI_Type_vector(4, 1, 5, MPI_DOUBLE, &column);
  RECEIVE(grid, column, req);
  grid[3][0] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'grid' is written to while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the receive here; complete 'req' first
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void vector_gap_written(double grid[4][5]) {
  MPI_Datatype column;
  MPI_Type_vector(4, 1, 5, MPI_DOUBLE, &column);
  RECEIVE(grid, column, req);
  grid[3][1] = grid[2][4] = 0;
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void columns_of_any_grid_interleave(double *grid, int rows, int n,
                                    MPI_Datatype *column, MPI_Comm comm) {
  MPI_Request reqs[2];
  MPI_Type_vector(rows, 1, n + 2, MPI_DOUBLE, column);
  MPI_Type_commit(column);
  MPI_Irecv(grid, 1, *column, 0, 0, comm, &reqs[0]);
  MPI_Irecv(grid + n + 1, 1, *column, 1, 0, comm, &reqs[1]);
  MPI_Send(grid + 1, 1, *column, 0, 0, comm);
  MPI_Waitall(2, reqs, MPI_STATUSES_IGNORE);
}

void indexed_element_written(int *x) {
  int lengths[] = {2, 1}, displs[] = {0, 5};
  MPI_Datatype picks;
  MPI_Type_indexed(2, lengths, displs, MPI_INT, &picks);
  RECEIVE(x, picks, req);
  x[5] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is written to while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void indexed_gap_written(int *x) {
  int lengths[] = {2, 1}, displs[] = {0, 5};
  MPI_Datatype picks;
  MPI_Type_indexed(2, lengths, displs, MPI_INT, &picks);
  RECEIVE(x, picks, req);
  x[2] = x[4] = x[6] = displs[0] = 0;
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void subarray_element_written(int grid[4][6]) {
  int sizes[] = {4, 6}, inner[] = {2, 3}, starts[] = {1, 2};
  MPI_Datatype tile;
  MPI_Type_create_subarray(2, sizes, inner, starts, MPI_ORDER_C, MPI_INT, &tile);
  RECEIVE(grid, tile, req);
  grid[2][4] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'grid' is written to while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void subarray_border_written(int grid[4][6]) {
  int sizes[] = {4, 6}, inner[] = {2, 3}, starts[] = {1, 2};
  MPI_Datatype tile;
  MPI_Type_create_subarray(2, sizes, inner, starts, MPI_ORDER_C, MPI_INT, &tile);
  RECEIVE(grid, tile, req);
  grid[0][0] = grid[1][5] = grid[2][1] = grid[3][2] = 0;
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void fortran_order_reverses_axes(int grid[4][6]) {
  int sizes[] = {6, 4}, inner[] = {3, 2}, starts[] = {2, 1};
  MPI_Datatype tile;
  MPI_Type_create_subarray(2, sizes, inner, starts, MPI_ORDER_FORTRAN, MPI_INT,
                           &tile);
  RECEIVE(grid, tile, req);
  grid[1][5] = grid[2][1] = 0;
  grid[2][4] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'grid' is written to while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void columns_not_resized(void) {
  double grid[4][5] = {{0}};
  MPI_Datatype column;
  MPI_Type_vector(4, 1, 5, MPI_DOUBLE, &column);
  SEND(grid, 5, column);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' reads past the end of 'grid': it needs 640 bytes, and there is room for 160 [mpi-buffer-size]
}

void columns_resized(void) {
  double grid[4][5] = {{0}};
  MPI_Datatype column, narrow;
  MPI_Type_vector(4, 1, 5, MPI_DOUBLE, &column);
  MPI_Type_create_resized(column, 0, sizeof(double), &narrow);
  MPI_Type_free(&column);
  SEND(grid, 5, narrow);
}

struct Particle {
  int id;
  double mass;
  char kind;
};

static MPI_Datatype describe(MPI_Aint id, MPI_Aint mass) {
  int lengths[] = {1, 1};
  MPI_Aint displs[] = {id, mass};
  MPI_Datatype types[] = {MPI_INT, MPI_DOUBLE}, type;
  MPI_Type_create_struct(2, lengths, displs, types, &type);
  return type;
}

void struct_ignores_padding(struct Particle *p) {
  MPI_Datatype type = describe(0, sizeof(int));
  SEND(p, 1, type);
  // CHECK: :[[@LINE-1]]:3: warning: the datatype that 'MPI_Send' is given has MPI_DOUBLE at byte 4, where 'p' has padding [mpi-buffer-type]
  // CHECK: :[[@LINE-8]]:3: note: the datatype is created here
}

void struct_from_offsets(struct Particle *p) {
  MPI_Datatype type = describe(0, offsetof(struct Particle, mass));
  RECEIVE(p, type, req);
  p->kind = 'e';
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void struct_extent_omits_a_member(struct Particle *p) {
  MPI_Datatype type = describe(0, offsetof(struct Particle, mass));
  SEND(p, 3, type);
  // CHECK: :[[@LINE-1]]:3: warning: the datatype that 'MPI_Send' is given has MPI_INT at byte 16, where 'p' has 'char' [mpi-buffer-type]
}

void struct_extent_resized(struct Particle *p) {
  MPI_Datatype type = describe(0, offsetof(struct Particle, mass)), whole;
  MPI_Type_create_resized(type, 0, sizeof *p, &whole);
  MPI_Type_free(&type);
  SEND(p, 3, whole);
}

void addresses_added_to_buffer(void) {
  struct Particle particle = {0}, *p = &particle;
  MPI_Aint id, mass;
  MPI_Get_address(&p->id, &id);
  MPI_Get_address(&p->mass, &mass);
  MPI_Datatype type = describe(id, mass);
  SEND(p, 1, type);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' adds the absolute addresses in 'type' to the address of 'p'; subtract the base address from them, or pass MPI_BOTTOM [mpi-buffer-size]
}

void addresses_from_bottom_or_base(void) {
  struct Particle particle = {0}, *p = &particle;
  MPI_Aint id, mass;
  MPI_Get_address(&p->id, &id);
  MPI_Get_address(&p->mass, &mass);
  MPI_Datatype absolute = describe(id, mass);
  SEND(MPI_BOTTOM, 1, absolute);
  MPI_Datatype relative = describe(0, MPI_Aint_diff(mass, id));
  SEND(p, 1, relative);
}
