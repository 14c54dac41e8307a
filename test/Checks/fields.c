// Requests, locks and handles that outlive the function that makes them. Each
// fault goes away with FIXED.
// RUN: check-findings %s
// RUN: mpi-tidy %s -- %mpi_flags -DFIXED=1
#include <mpi.h>
#include <stdlib.h>

#ifndef FIXED
#define FIXED 0
#endif
void compute(void);

struct halo {
  MPI_Request receive;
  long *in, sum;
};

static void post(struct halo *h) {
  MPI_Irecv(h->in, 1, MPI_LONG, 0, 0, MPI_COMM_WORLD, &h->receive);
}

// CHECK: [[@LINE+1]]:{{.*}} warning: {{.*}} is read while 'MPI_Irecv'
static void unpack(struct halo *h) { h->sum = h->sum + *h->in; }

void step(struct halo *h) {
  post(h);
  compute();
  if (!FIXED)
    unpack(h);
  MPI_Wait(&h->receive, MPI_STATUS_IGNORE);
}

// Integers as wide as an address are data too, so this is no staging buffer.
void shift(int n, int up) {
  long *u = malloc((n + 2) * sizeof *u);
  MPI_Request both[2];
  for (int i = 0; i < n + 2; ++i)
    u[i] = up + i;
  MPI_Irecv(&u[0], 1, MPI_LONG, up, 0, MPI_COMM_WORLD, &both[0]);
  MPI_Isend(&u[1], 1, MPI_LONG, up, 0, MPI_COMM_WORLD, &both[1]);
  MPI_Waitall(2, both, MPI_STATUSES_IGNORE);
  free(u);
}

static MPI_Request outgoing;

void publish(int *data) {
  // CHECK: [[@LINE+1]]:3: warning: the send that 'MPI_Isend' starts in 'outgoing' is never completed
  MPI_Isend(data, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &outgoing);
}

void shut_down(void) {
#if FIXED
  MPI_Wait(&outgoing, MPI_STATUS_IGNORE);
#endif
  MPI_Finalize();
}

struct plan {
  MPI_Request *requests;
  MPI_Comm comm;
};

void make_plan(struct plan *p, int *in, int *out) {
  p->requests = malloc(2 * sizeof *p->requests);
  MPI_Comm_dup(MPI_COMM_WORLD, &p->comm);
  // One warning stands for all that the field holds.
  // CHECK: [[@LINE+1]]:3: warning: the persistent request {{.*}} is never freed
  MPI_Recv_init(in, 1, MPI_INT, 0, 0, p->comm, &p->requests[0]);
  MPI_Send_init(out, 1, MPI_INT, 0, 0, p->comm, &p->requests[1]);
}

void destroy_plan(struct plan *p) {
#if FIXED
  for (int i = 0; i < 2; ++i)
    MPI_Request_free(&p->requests[i]);
#endif
  MPI_Comm_free(&p->comm);
  free(p->requests);
}

struct table {
  MPI_Win win;
};

void insert(struct table *t, int owner, int *entry) {
  // CHECK: [[@LINE+1]]:3: warning: the lock that 'MPI_Win_lock' takes on 't->win' is never released
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, owner, 0, t->win);
  MPI_Put(entry, 1, MPI_INT, owner, 0, 1, MPI_INT, t->win);
#if FIXED
  MPI_Win_unlock(owner, t->win);
#endif
}

// Both ways test what the broadcast has told them.
int read_header(const char *path, int *header);

void load(const char *path, int *header) {
  int rank, failed;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) {
    failed = read_header(path, header);
    MPI_Bcast(&failed, 1, MPI_INT, 0, MPI_COMM_WORLD);
    // CHECK: [[@LINE+1]]:{{.*}} warning: only some ranks make this test
    if (failed)
      return;
    MPI_Bcast(header, 4, MPI_INT, 0, MPI_COMM_WORLD);
  } else {
    MPI_Bcast(&failed, 1, MPI_INT, 0, MPI_COMM_WORLD);
#if FIXED
    if (failed)
      return;
#endif
    MPI_Bcast(header, 4, MPI_INT, 0, MPI_COMM_WORLD);
  }
}

// No other file can repeat the types of a program.
int main(void) { return 0; }

// Two loops over one global have one bound, whatever runs between them.
int species;

void load_species(void) {
  MPI_Datatype *types = malloc(species * sizeof *types);
  for (int i = 0; i < species; ++i)
    MPI_Type_contiguous(i + 1, MPI_INT, &types[i]);
  compute();
  for (int i = 0; i < species; ++i)
    MPI_Type_free(&types[i]);
  free(types);
}

// Conditions that no run can judge do not excuse a read of the very address.
int choose(int);

int peek(int *table, int peer) {
  MPI_Request request;
  int seen = 0;
  for (int i = 0; choose(i); ++i) {
    table[i] = 0;
    if (choose(peer) && choose(i + peer)) {
      MPI_Irecv(&table[i], 1, MPI_INT, peer, 0, MPI_COMM_WORLD, &request);
      // CHECK: [[@LINE+1]]:{{.*}} warning: 'table[i]' is read while 'MPI_Irecv'
      seen += table[i + FIXED];
      MPI_Wait(&request, MPI_STATUS_IGNORE);
      seen += table[i];
    }
  }
  return seen;
}
