// Exchanges as libraries write them: any number of neighbours, and no main.
// RUN: check-findings %s
#include <mpi.h>
#include <stdlib.h>

struct Plan {
  int n, *peers, *counts, *offsets;
  double *in, *out;
  MPI_Request *reqs;
  MPI_Comm comm;
};

static void *checked_alloc(size_t count, size_t size) {
  void *memory = malloc(count * size);
  if (!memory)
    abort();
  return memory;
}

static int lib_Irecv(void *x, int n, int from, MPI_Comm comm, MPI_Request *req) {
  return MPI_Irecv(x, n, MPI_DOUBLE, from, 0, comm, req);
}

void every_receive_in_one_place(double *in, int n, int length, MPI_Comm comm) {
  MPI_Request *reqs = checked_alloc(n, sizeof *reqs);
  for (int i = 0; i < n; ++i)
    MPI_Irecv(in, length, MPI_DOUBLE, i, 0, comm, &reqs[i]);
    // CHECK: :[[@LINE-1]]:5: warning: 'MPI_Irecv' writes to 'in' while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
    // CHECK: :[[@LINE-2]]:5: note: the buffer is passed to the receive here; complete 'reqs[i]' first
  MPI_Waitall(n, reqs, MPI_STATUSES_IGNORE);
  free(reqs);
}

void every_receive_in_its_place(double *in, int n, int length, MPI_Comm comm) {
  MPI_Request *reqs = checked_alloc(n, sizeof *reqs);
  for (int i = 0; i < n; ++i)
    lib_Irecv(in + i * length, length, i, comm, &reqs[i]);
  MPI_Waitall(n, reqs, MPI_STATUSES_IGNORE);
  free(reqs);
}

void one_pack_buffer_for_all(struct Plan *p, const double *field) {
  int used = 0;
  for (int i = 0; i < p->n; ++i) {
    p->out[0] = field[i];
    // CHECK: :[[@LINE-1]]:5: warning: 'p->out' is written to while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
    // CHECK: :[[@LINE+1]]:5: note: the buffer is passed to the send here; complete 'p->reqs[used++]' first
    MPI_Isend(p->out, 1, MPI_DOUBLE, p->peers[i], 0, p->comm, &p->reqs[used++]);
  }
  MPI_Waitall(used, p->reqs, MPI_STATUSES_IGNORE);
}

void packed_at_running_offset(struct Plan *p, const double *field) {
  int used = 0, offset = 0;
  for (int i = 0; i < p->n; ++i) {
    if (p->counts[i] == 0)
      continue;
    for (int k = 0; k < p->counts[i]; ++k)
      p->out[offset + k] = field[k];
    MPI_Isend(p->out + offset, p->counts[i], MPI_DOUBLE, p->peers[i], 0,
              p->comm, &p->reqs[used++]);
    offset += p->counts[i];
  }
  MPI_Waitall(used, p->reqs, MPI_STATUSES_IGNORE);
}

void second_view_not_completed(double *in, int n, MPI_Comm comm) {
  double *out = calloc(n, sizeof *out);
  MPI_Request *recvs = checked_alloc(2 * n, sizeof *recvs), *sends = recvs + n;
  for (int i = 0; i < n; ++i) {
    lib_Irecv(&in[i], 1, i, comm, &recvs[i]);
    MPI_Isend(&out[i], 1, MPI_DOUBLE, i, 0, comm, &sends[i]);
  }
  MPI_Waitall(n, recvs, MPI_STATUSES_IGNORE);
  free(out);
  // CHECK: :[[@LINE-1]]:3: warning: the memory of 'out[i]' is released while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
  MPI_Waitall(n, sends, MPI_STATUSES_IGNORE);
  free(recvs);
}

void both_views_completed(double *in, int n, MPI_Comm comm) {
  double *out = calloc(n, sizeof *out);
  MPI_Request *recvs = checked_alloc(2 * n, sizeof *recvs), *sends = recvs + n;
  for (int i = 0; i < n; ++i) {
    lib_Irecv(&in[i], 1, i, comm, &recvs[i]);
    MPI_Isend(&out[i], 1, MPI_DOUBLE, i, 0, comm, &sends[i]);
  }
  MPI_Waitall(2 * n, recvs, MPI_STATUSES_IGNORE);
  free(out);
  free(recvs);
}

double guarded_slots_read_in_turn(const int *counts, int n, MPI_Comm comm) {
  double sum = 0, *in = checked_alloc(n, 64 * sizeof *in);
  MPI_Request *reqs = checked_alloc(n, sizeof *reqs);
  for (int i = 0; i < n; ++i)
    if (counts[i] > 0)
      lib_Irecv(in + 64 * i, counts[i], i, comm, &reqs[i]);
  for (int i = 0; i < n; ++i)
    if (counts[i] > 0) {
      MPI_Wait(&reqs[i], MPI_STATUS_IGNORE);
      sum += in[64 * i];
    }
  free(in);
  free(reqs);
  return sum;
}

void live_handles_reallocated(double *in, int n, MPI_Comm comm) {
  int used = 0, room = 0;
  MPI_Request *reqs = NULL;
  for (int i = 0; i < n; ++i) {
    if (used == room)
      reqs = realloc(reqs, (room = 2 * room + 1) * sizeof *reqs);
    lib_Irecv(&in[i], 1, i, comm, &reqs[used++]);
  }
  MPI_Waitall(used, reqs, MPI_STATUSES_IGNORE);
  in[0] = 0;
  free(reqs);
}

void exchange_begin(struct Plan *p) {
  for (int i = 0; i < p->n; ++i)
    lib_Irecv(p->in + i, 1, p->peers[i], p->comm, &p->reqs[i]);
}

void exchange_end(struct Plan *p) {
  MPI_Waitall(p->n, p->reqs, MPI_STATUSES_IGNORE);
}

void unpacked_between_halves(struct Plan *p, double *field) {
  exchange_begin(p);
  for (int i = 0; i < p->n; ++i)
    field[i] = p->in[i];
    // CHECK: :[[@LINE-1]]:16: warning: 'p->in + i' is read while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  exchange_end(p);
}

double read_after_both_halves(struct Plan *p, int steps) {
  double sum = 0;
  for (int step = 0; step < steps; ++step) {
    exchange_begin(p);
    exchange_end(p);
    sum += p->in[0];
  }
  return sum;
}

double unpacked_in_order_of_arrival(struct Plan *p) {
  double sum = 0;
  exchange_begin(p);
  for (int left = p->n; left > 0; --left) {
    int i;
    MPI_Waitany(p->n, p->reqs, &i, MPI_STATUS_IGNORE);
    sum += p->in[i];
  }
  return sum + p->in[0];
}

void interior_updated_during_exchange(double *u, int n, int left, int right,
                                      MPI_Comm comm) {
  MPI_Request reqs[4];
  lib_Irecv(&u[0], 1, left, comm, &reqs[0]);
  lib_Irecv(&u[n + 1], 1, right, comm, &reqs[1]);
  MPI_Isend(&u[1], 1, MPI_DOUBLE, left, 0, comm, &reqs[2]);
  MPI_Isend(&u[n], 1, MPI_DOUBLE, right, 0, comm, &reqs[3]);
  for (int i = 2; i < n; ++i)
    u[i] = (u[i - 1] + u[i + 1]) / 2;
  MPI_Waitall(4, reqs, MPI_STATUSES_IGNORE);
}

static MPI_Win table;

void table_open(int **cells, MPI_Comm comm) {
  MPI_Win_allocate(64, sizeof(int), MPI_INFO_NULL, comm, cells, &table);
  MPI_Win_lock_all(MPI_MODE_NOCHECK, table);
}

void table_read_without_flush(int peer, int *result) {
  static int value;
  MPI_Get(&value, 1, MPI_INT, peer, 0, 1, MPI_INT, table);
  *result = value;
  // CHECK: :[[@LINE-1]]:13: warning: 'value' is read while 'MPI_Get' may still be writing to it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the get here; flush the window or close the epoch first
}

int table_read(int peer) {
  int value;
  MPI_Get(&value, 1, MPI_INT, peer, 0, 1, MPI_INT, table);
  MPI_Win_flush_local(peer, table);
  return value;
}

void table_close(void) {
  MPI_Win_unlock_all(table);
  MPI_Win_free(&table);
}
