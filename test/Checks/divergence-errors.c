// Code that tells all ranks of each error, and returns after it.
// RUN: check-findings %s
#include <mpi.h>

struct options {
  int level, detailed, careful;
};
int me;
int load(void);

void start(void) { MPI_Comm_rank(MPI_COMM_WORLD, &me); }

static int any_failed(int failed) {
  MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  return failed;
}

static void read_settings(int *setting) {
  if (load() == 1 || load() == 2 || load() == 3 || load() == 4 || load() == 5 ||
      load() == 6 || load() == 7 || load() == 8 || load() == 9)
    *setting = 3;
}

static void read_level(int *level) {
  read_settings(level);
  if (load())
    return;
  if (me != 0)
    *level = 0;
}

void read_options(struct options *o) {
  read_settings(&o->level);
  if (o->level >= 2)
    o->careful = 1;
  read_level(&o->level);
  if (o->level >= 2)
    o->detailed = 1;
}

static void add_up(double *sum) {
  if (load()) {
    any_failed(1);
    return;
  }
  any_failed(0);
  MPI_Allreduce(MPI_IN_PLACE, sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

void report_details(const struct options *o, double *sum) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [mpi-collective-mismatch]
  if (o->detailed)
    add_up(sum);
}

void report_carefully(const struct options *o, double *sum) {
  if (o->careful)
    add_up(sum);
}
