// RUN: check-findings %s
#include <mpi.h>
#define RECEIVE(b, r) MPI_Irecv(b, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, r)
#define WAIT(r) MPI_Wait(r, MPI_STATUS_IGNORE)

void first_turn_differs(int *b, int n) {
  MPI_Request r;
  for (int i = 0; i < n; i++)
    if (i)
      // CHECK: [[@LINE+1]]:7: warning: the receive {{.*}} is never completed
      RECEIVE(b + i, &r);
}

void first_turn_differs_ok(int *b, int n) {
  MPI_Request r;
  for (int i = 0; i < n; i++)
    if (i) {
      RECEIVE(b + i, &r);
      WAIT(&r);
    }
}

int two_neighbours(int *b, int left, int right, MPI_Request *r) {
  if (left)
    RECEIVE(b, r);
  if (right)
    RECEIVE(b + 1, r + 1);
  if (left)
    WAIT(r);
  // CHECK: [[@LINE+1]]:18: warning: 'b + 1' is read while
  return right ? b[1] : 0;
}

int two_neighbours_ok(int *b, int left, int right, int other, MPI_Request *r) {
  if (left)
    RECEIVE(b, r);
  if (right)
    RECEIVE(b + 1, r + 1);
  if (left)
    WAIT(r);
  // The caller may never ask for both.
  return other ? b[1] : 0;
}

void one_mode_forgets(int *b, int n, int me, int wide) {
  MPI_Request r[2];
  for (; n; n /= 2) {
    if (me < n) {
      // CHECK: [[@LINE+1]]:7: warning: the receive {{.*}} is never completed
      RECEIVE(b, r);
      if (wide)
        RECEIVE(b + 1, r + 1);
      if (wide)
        MPI_Waitall(2, r, MPI_STATUSES_IGNORE);
    }
  }
}

void one_mode_forgets_ok(int *b, int n, int me, int wide) {
  MPI_Request r[2];
  for (; n; n /= 2) {
    if (me < n) {
      RECEIVE(b, r);
      if (wide)
        RECEIVE(b + 1, r + 1);
      MPI_Waitall(wide ? 2 : 1, r, MPI_STATUSES_IGNORE);
    }
  }
}

// A loop with many branches is only skimmed, for what it may change.
#define SEARCH(found)                                                          \
  for (int i = 0; i < n; i++)                                                  \
    for (int j = 0; j < n; j++)                                                \
      if (a[i] == a[j] && i != j)                                              \
  found

void unchanged_by_loop(int *a, int n) {
  int few[2] = {0}, count = 3, other = 0;
  SEARCH(other = 1);
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} [mpi-buffer-size]
  MPI_Send(few, count, MPI_INT, other, 0, MPI_COMM_WORLD);
}

static void shrink(int *count) { *count = 2; }
static void grow(int *count) { *count = 3; }

void changed_by_loop(int *a, int n) {
  int few[2] = {0}, direct = 3, pointed = 3, called = 3, rarely = 2, all[2] = {3, 3};
  int *p = &n;
  SEARCH(direct = 2);
  SEARCH({ p = &pointed; *p = 2; });
  SEARCH(shrink(&called));
  SEARCH(all[j & 1] = 2);
  SEARCH(grow(&rarely));
  MPI_Send(few, direct, MPI_INT, 0, 0, MPI_COMM_WORLD);
  MPI_Send(few, pointed, MPI_INT, 0, 0, MPI_COMM_WORLD);
  MPI_Send(few, called, MPI_INT, 0, 0, MPI_COMM_WORLD);
  MPI_Send(few, all[1], MPI_INT, 0, 0, MPI_COMM_WORLD);
  MPI_Send(few, rarely, MPI_INT, 0, 0, MPI_COMM_WORLD);
}

void extreme_bound(long n, int *b) {
  if (9223372036854775807 - n < 0)
    MPI_Send(b, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
}
