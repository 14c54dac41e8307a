// RUN: check-findings %s
#include <complex.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

void float_for_double(double *x, int n, MPI_Comm comm) {
  MPI_Bcast(x, n, MPI_FLOAT, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Bcast' is given MPI_FLOAT for 'x', which holds 'double' [mpi-buffer-type]
  // CHECK: :[[@LINE-2]]:3: note: the datatype for 'double' is MPI_DOUBLE
}

void same_size_other_kind(float *x, MPI_Comm comm) {
  MPI_Bcast(x, 1, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Bcast' is given MPI_INT for 'x', which holds 'float' [mpi-buffer-type]
  // CHECK: :[[@LINE-2]]:3: note: the datatype for 'float' is MPI_FLOAT
}

void int_for_size(size_t n, MPI_Comm comm) {
  MPI_Send(&n, 1, MPI_INT, 0, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Send' is given MPI_INT for 'n', which holds 'size_t' [mpi-buffer-type]
  // CHECK: :[[@LINE-2]]:3: note: the datatype for 'size_t' is MPI_UNSIGNED_LONG
}

void int_for_bool(bool *flags, int n, MPI_Comm comm) {
  MPI_Bcast(flags, n, MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Bcast' is given MPI_INT for 'flags', which holds '{{_Bool|bool}}' [mpi-buffer-type]
  // CHECK: :[[@LINE-2]]:3: note: the datatype for '{{_Bool|bool}}' is MPI_C_BOOL
}

enum Colour { Red, Black };

void types_agree(double *x, size_t n, bool *flags, int64_t *ids,
                 enum Colour *colour, MPI_Aint *address, MPI_Comm comm) {
  MPI_Bcast(x, 2, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&n, 1, MPI_UINT64_T, 0, comm);
  MPI_Bcast(flags, 2, MPI_C_BOOL, 0, comm);
  MPI_Bcast(ids, 2, MPI_LONG_LONG, 0, comm);
  MPI_Bcast(colour, 1, MPI_INT, 0, comm);
  MPI_Bcast(address, 1, MPI_AINT, 0, comm);
}

void raw_bytes(double *x, char *packed, int n, MPI_Comm comm) {
  MPI_Bcast(x, n, MPI_BYTE, 0, comm);
  MPI_Bcast(x, n, MPI_PACKED, 0, comm);
  MPI_Bcast(x, n * sizeof *x, MPI_CHAR, 0, comm);
  MPI_Bcast(packed, n, MPI_DOUBLE, 0, comm);
}

void complex_of_other_precision(double complex *z, MPI_Comm comm) {
  MPI_Bcast(z, 1, MPI_C_FLOAT_COMPLEX, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: the datatype that 'MPI_Bcast' is given has MPI_C_FLOAT_COMPLEX at byte 0, where 'z' has 'double' [mpi-buffer-type]
  // CHECK: :[[@LINE-2]]:3: note: the datatype for '_Complex double' is MPI_C_DOUBLE_COMPLEX
}

void complex_as_pairs(double complex *z, int n, MPI_Comm comm) {
  MPI_Bcast(z, n, MPI_C_DOUBLE_COMPLEX, 0, comm);
  MPI_Bcast(z, 2 * n, MPI_DOUBLE, 0, comm);
}

void location_before_value(MPI_Comm comm) {
  struct {
    int rank;
    double value;
  } best = {0, 1};
  MPI_Allreduce(MPI_IN_PLACE, &best, 1, MPI_DOUBLE_INT, MPI_MAXLOC, comm);
  // CHECK: :[[@LINE-1]]:3: warning: the datatype that 'MPI_Allreduce' is given has MPI_DOUBLE at byte 0, where 'best' has 'int' [mpi-buffer-type]
}

void value_before_location(MPI_Comm comm) {
  struct {
    double value;
    int rank;
  } best = {1, 0};
  int pair[2] = {1, 0};
  MPI_Allreduce(MPI_IN_PLACE, &best, 1, MPI_DOUBLE_INT, MPI_MAXLOC, comm);
  MPI_Allreduce(MPI_IN_PLACE, pair, 1, MPI_2INT, MPI_MAXLOC, comm);
}

struct Point {
  double x, y, z;
};

void points_as_floats(struct Point *points, int n, MPI_Comm comm) {
  MPI_Bcast(points, 3 * n, MPI_FLOAT, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: the datatype that 'MPI_Bcast' is given has MPI_FLOAT at byte 0, where 'points' has 'double' [mpi-buffer-type]
}

void points_as_doubles(struct Point *points, int n, MPI_Comm comm) {
  MPI_Bcast(points, 3 * n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&points->x, 3, MPI_DOUBLE, 0, comm);
}

union Number {
  long whole;
  double real;
};

void union_as_either_member(union Number *number, MPI_Comm comm) {
  MPI_Bcast(number, 1, MPI_LONG, 0, comm);
  MPI_Bcast(number, 1, MPI_DOUBLE, 0, comm);
}

void address_of_pointer(int *x, int n, MPI_Comm comm) {
  MPI_Recv(&x, n, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Recv' is given the address of 'x', {{.*}}'int *', instead of the data that it points to [mpi-buffer-type]
}

void array_of_rows(double **rows, int n, MPI_Comm comm) {
  MPI_Bcast(rows, n * n, MPI_DOUBLE, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Bcast' is given {{.*}}'rows'{{.*}} [mpi-buffer-type]
}

void addresses_that_are_meant(double **rows, void *base, int n, MPI_Comm comm) {
  int x[4] = {0};
  MPI_Bcast(&x, 4, MPI_INT, 0, comm);
  MPI_Bcast(rows[0], n * n, MPI_DOUBLE, 0, comm);
  MPI_Bcast(&base, sizeof base, MPI_BYTE, 0, comm);
  MPI_Bcast(&base, 1, MPI_AINT, 0, comm);
}

static void share(void *data, int n, MPI_Datatype type, MPI_Comm comm) {
  MPI_Bcast(data, n, type, 0, comm);
}

void wrong_through_helper(long *x, MPI_Comm comm) {
  share(x, 1, MPI_DOUBLE, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Bcast' is given MPI_DOUBLE for 'x', which holds 'long' [mpi-buffer-type]
  // CHECK: :[[@LINE-6]]:3: note: 'MPI_Bcast' is called here
  // CHECK: :[[@LINE-3]]:3: note: the datatype for 'long' is MPI_LONG
}

void right_through_helper(long *x, double *y, MPI_Comm comm) {
  share(x, 1, MPI_LONG, comm);
  share(y, 1, MPI_DOUBLE, comm);
}

typedef float real;

void chosen_by_size(real *x, int n, MPI_Comm comm) {
  MPI_Bcast(x, n, sizeof(real) == 8 ? MPI_DOUBLE : MPI_FLOAT, 0, comm);
  if (sizeof(real) == sizeof(double))
    MPI_Bcast(x, n, MPI_DOUBLE, 0, comm);
}

void scratch_space_reused(double *work, int n, MPI_Comm comm) {
  int *indices = (int *)work;
  MPI_Recv(indices, n, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
}

void empty_message(double *x, MPI_Comm comm) {
  MPI_Send(x, 0, MPI_INT, 0, 0, comm);
}

void unused_away_from_the_root(double *x, int unused, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  if (rank != 0)
    MPI_Reduce(x, &unused, 1, MPI_DOUBLE, MPI_SUM, 0, comm);
  else
    // CHECK: [[@LINE+1]]:5: warning: {{.*}} for 'unused'
    MPI_Reduce(x, &unused, 1, MPI_DOUBLE, MPI_SUM, 0, comm);
}

void root_known_to_the_caller(double *x, int *all, int is_root, MPI_Comm comm) {
  int unused;
  if (!is_root)
    MPI_Gather(x, 1, MPI_DOUBLE, &unused, 1, MPI_DOUBLE, 0, comm);
  else
    // CHECK: [[@LINE+1]]:5: warning: {{.*}} for 'all'
    MPI_Gather(x, 1, MPI_DOUBLE, all, 1, MPI_DOUBLE, 0, comm);
}

void pair_has_no_plain_substitute(float *x, MPI_Comm comm) {
  // CHECK: [[@LINE+2]]:3: warning: 'MPI_Allreduce' is given MPI_2INT
  // CHECK-NOT: note: the datatype for
  MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_2INT, MPI_MAXLOC, comm);
}
