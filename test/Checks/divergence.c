// Values that differ between ranks, in code that no simulation gets through.
// RUN: check-findings %s
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define WORLD MPI_COMM_WORLD
struct grid {
  MPI_Comm comm;
  int rank;
};
int me;
int load(void);

void start(struct grid *g, MPI_Comm comm) {
  MPI_Comm_rank(WORLD, &me);
  g->comm = comm;
  MPI_Comm_rank(g->comm, &g->rank);
}

void coarsen(struct grid *coarse, const struct grid *fine) {
  coarse->comm = fine->comm;
  coarse->rank = fine->rank;
}

static int sum(int mine, MPI_Comm comm) {
  int all;
  MPI_Allreduce(&mine, &all, 1, MPI_INT, MPI_SUM, comm);
  return all;
}

void rank_in_field(struct grid *g, int n) {
  if (g->rank == 0)
    printf("%d\n", sum(n, g->comm));
  // CHECK: :[[@LINE-2]]:7: warning: ranks can take different branches here, and then only some of them call 'MPI_Allreduce' [mpi-collective-mismatch]
  // CHECK: note: 'g->rank' is set from 'MPI_Comm_rank' here
  // CHECK: :[[@LINE-3]]:20: note: this call leads to the collective
}

void rank_in_field_twin(struct grid *g, int n) {
  n = sum(n, g->comm);
  if (g->rank == 0)
    printf("%d\n", n);
}

int failure_on_root(void) {
  int failed = 0;
  if (me == 0)
    failed = load();
  if (failed)
    // CHECK: :[[@LINE-1]]:7: warning: ranks can take different branches
    return 1;
  return MPI_Barrier(WORLD);
}

int failure_agreed(void) {
  int failed = 0;
  if (me == 0)
    failed = load();
  if (sum(failed, WORLD))
    failed = 1;
  return failed ? 1 : MPI_Barrier(WORLD);
}

void root_leaves_early(FILE *in, int *n) {
  if (me != 0) {
    MPI_Bcast(n, 1, MPI_INT, 0, WORLD);
    return;
  }
  if (fscanf(in, "%d", n) != 1)
    // CHECK: :[[@LINE-1]]:7: warning: only some ranks make this test, and it can keep them from agreeing with the others on calling 'MPI_Bcast'
    return;
  MPI_Bcast(n, 1, MPI_INT, 0, WORLD);
}

void root_aborts(FILE *in, int *n) {
  if (me == 0 && fscanf(in, "%d", n) != 1)
    MPI_Abort(WORLD, 1);
  MPI_Bcast(n, 1, MPI_INT, 0, WORLD);
}

void deadline(double start) {
  while (MPI_Wtime() - start < 10)
    // CHECK: :[[@LINE-1]]:10: warning: ranks can leave this loop at different times, but all must call 'MPI_Barrier' equally often
    // CHECK: note: each rank reads its own clock here
    MPI_Barrier(WORLD);
}

void deadline_twin(double start) {
  while (!sum(MPI_Wtime() - start > 10, WORLD))
    MPI_Barrier(WORLD);
}

void own_count(int lost) {
  int total = sum(lost, WORLD);
  if (lost)
    // CHECK: :[[@LINE-1]]:7: warning: ranks can take different branches
    // CHECK: note: each rank gives its own value to 'sum' here
    MPI_Barrier(WORLD);
  if (total)
    MPI_Barrier(WORLD);
}

void turns_are_gathered(int limit) {
  int turn;
  for (turn = 0; turn < limit; ++turn)
    MPI_Barrier(WORLD);
  sum(turn, WORLD);
}

void members_only(int rows) {
  MPI_Comm part;
  MPI_Comm_split(WORLD, rows ? 0 : MPI_UNDEFINED, 0, &part);
  if (rows) {
    sum(rows, part);
    MPI_Comm_free(&part);
  }
}

void bound_may_be_the_size(int active, MPI_Comm comm) {
  int rank;
  MPI_Comm_rank(comm, &rank);
  if (rank < active)
    MPI_Barrier(comm);
}

void difference_survives_early_return(int *x) {
  if (me == 0) {
    // CHECK: :[[@LINE-1]]:7: warning: ranks can take different branches
    MPI_Barrier(WORLD);
    if (*x)
      return;
  }
  for (int i = 0; i < *x; ++i)
    MPI_Barrier(WORLD);
}

void own_root(int *x, MPI_Comm comm) {
  MPI_Bcast(x, 1, MPI_INT, me, comm);
  // CHECK: :[[@LINE-1]]:3: warning: all ranks must give 'MPI_Bcast' the same root, but this one differs between them
}

void sender_names_itself(int *x, int source, MPI_Comm comm) {
  int root = source;
  if (source < 0)
    MPI_Comm_rank(comm, &root);
  MPI_Bcast(x, 1, MPI_INT, root, comm);
}

void own_root_either_way(int *x, int cached, MPI_Comm comm) {
  int root;
  if (cached)
    root = me;
  else
    MPI_Comm_rank(comm, &root);
  MPI_Bcast(x, 1, MPI_INT, root, comm);
  // CHECK: :[[@LINE-1]]:3: warning: all ranks must give 'MPI_Bcast' the same root, but this one differs between them
}

void root_names_itself(int *x) {
  if (me == 0)
    MPI_Bcast(x, 1, MPI_INT, me, WORLD);
  else
    MPI_Bcast(x, 1, MPI_INT, 0, WORLD);
}

void file_on_root(MPI_File file) {
  if (MPI_Wtime() > 60)
    // CHECK: :[[@LINE-1]]:7: warning: {{.*}} call 'MPI_File_set_size'
    MPI_File_set_size(file, 0);
}

void silenced_at_the_call(void) {
  if (me == 0)
    MPI_Barrier(WORLD); // NOLINT(mpi-collective-mismatch)
}

static int *ints(int n) { return n ? malloc(n * sizeof(int)) : NULL; }

int memory_does_not_run_out(int n, MPI_Comm comm) {
  int *all = NULL;
  if (me == 0 && !(all = ints(n)))
    return 1;
  if (me == 0 && MPI_Send(all, n, MPI_INT, 1, 0, comm) != MPI_SUCCESS)
    return 1;
  MPI_Barrier(WORLD);
  free(all);
  return 0;
}

static int writer;

void choose_writers(int together, int first) {
  writer = first;
  if (together)
    writer = me;
}

void reset_writers(int first) { writer = first; }

void all_may_be_writers(void) {
  if (me == writer)
    MPI_Barrier(WORLD);
}

void switched_off(void) {
  static int off = 1;
  if (off)
    return;
  if (me == 0)
    MPI_Barrier(WORLD);
}

// A rank's test in one case does not decide what other cases store.
int paired;
void warn(int *);

void restore_setting(int key) {
  if (key == 1) {
    if (me == 0)
      warn(&paired);
  } else if (key == 2) {
    paired = 1;
  } else if (key == 3) {
    if (me == 0)
      warn(&paired);
  } else {
    paired = 0;
  }
  if (paired)
    MPI_Barrier(WORLD);
}

void restore_setting_on_root(int key) {
  int joined = 0;
  if (key == 1) {
    if (me == 0)
      joined = 1;
  }
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [mpi-collective-mismatch]
  if (joined)
    MPI_Barrier(WORLD);
}

void hints_on_root(MPI_Info hints) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'MPI_Comm_set_info' [mpi-collective-mismatch]
  if (me == 0)
    MPI_Comm_set_info(WORLD, hints);
}

void hints_on_all(MPI_Info hints, MPI_Info others) {
  if (me == 0)
    MPI_Comm_set_info(WORLD, hints);
  else
    MPI_Comm_set_info(WORLD, others);
}
