// Packed data and attached buffers. Each fault goes away with FIXED.
// RUN: check-findings %s
// RUN: mpi-tidy %s -- %mpi_flags -DFIXED=1
#include <mpi.h>
#include <stdlib.h>

#ifndef FIXED
#define FIXED 0
#endif
#define WORLD MPI_COMM_WORLD

void pack_too_much(int n, const double *values) {
  char packed[FIXED ? 68 : 32];
  int position = 0;
  MPI_Pack(&n, 1, MPI_INT, packed, 100, &position, WORLD);
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Pack' writes past the end of 'packed': it needs 36 bytes, and there is room for 32 [mpi-buffer-size]
  MPI_Pack(values, 4, MPI_DOUBLE, packed, 100, &position, WORLD);
  MPI_Pack(values + 4, 4, MPI_DOUBLE, packed, 100, &position, WORLD);
}

void size_in_elements(const double *values, int n, char *packed) {
  int position = 0;
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Pack' writes past the size that it is given for 'packed' [mpi-buffer-size]
  MPI_Pack(values, n, MPI_DOUBLE, packed, FIXED ? 8 * n : n, &position, WORLD);
}

void header_forgotten(const double *values, int n) {
  const int size = n * sizeof(double) + (FIXED ? sizeof(int) : 0);
  char *packed = malloc(size);
  int position = 0;
  MPI_Pack(&n, 1, MPI_INT, packed, size, &position, WORLD);
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Pack' writes past the end of 'packed' [mpi-buffer-size]
  MPI_Pack(values, n, MPI_DOUBLE, packed, size, &position, WORLD);
  free(packed);
}

void position_not_reset(int *values) {
  char packed[16];
  int position = 0;
  MPI_Pack(values, 4, MPI_INT, packed, 16, &position, WORLD);
  if (FIXED)
    position = 0;
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Unpack' reads past the end of 'packed': it needs 32 bytes, and there is room for 16
  MPI_Unpack(packed, 16, &position, values, 4, MPI_INT, WORLD);
}

// The position may be 0.
void position_of_caller(const int *values, char *packed, int *position) {
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Pack' writes past the size that it is given for 'packed'
  MPI_Pack(values, FIXED ? 4 : 5, MPI_INT, packed, 16, position, WORLD);
}

void size_from_mpi(const double *values, int n) {
  int size, position = 0;
  MPI_Pack_size(n, MPI_DOUBLE, WORLD, &size);
  char *packed = malloc(size);
  MPI_Pack(values, n, MPI_DOUBLE, packed, size, &position, WORLD);
  free(packed);
}

// A long has four bytes in this format.
void external(const long *values) {
  char packed[16];
  MPI_Aint position = 0;
  MPI_Pack_external("external32", values, 4, MPI_LONG, packed, 16, &position);
}

static void detach(void) {
  void *old;
  int size;
  MPI_Buffer_detach(&old, &size);
}

void attach_local(const int *value, int peer) {
  char room[1000];
  MPI_Buffer_attach(room, sizeof room);
  MPI_Bsend(value, 1, MPI_INT, peer, 0, WORLD);
  if (FIXED)
    detach();
  // CHECK: [[@LINE+2]]:1: warning: 'room' goes out of scope while it is attached for buffered sends [mpi-buffer-in-flight]
  // CHECK: [[@LINE-5]]:3: note: the buffer is attached here; detach it first
}

void free_before_detach(const int *value, int peer) {
  char *room = malloc(1000);
  MPI_Buffer_attach(room, 1000);
  MPI_Bsend(value, 1, MPI_INT, peer, 0, WORLD);
  if (FIXED)
    detach();
  // CHECK: [[@LINE+1]]:3: warning: the memory of 'room' is released while it is attached
  free(room);
  if (!FIXED)
    detach();
}

void attach_lasting(int which) {
  static char room[1000];
  MPI_Buffer_attach(which ? room : malloc(1000), 1000);
}

void attach_sometimes(int buffered, const int *value) {
  char room[1000];
  if (buffered)
    MPI_Buffer_attach(room, sizeof room);
  MPI_Send(value, 1, MPI_INT, 0, 0, WORLD);
  if (buffered)
    detach();
}

void finish_elsewhere(void);

void attach_for_others(void) {
  char room[1000];
  MPI_Buffer_attach(room, sizeof room);
  finish_elsewhere();
}

int main(int argc, char **argv) {
  char room[1000];
  MPI_Init(&argc, &argv);
  MPI_Buffer_attach(room, sizeof room);
  if (argc > 2)
    return 1;
  MPI_Finalize();
  return 0;
}

void heap_if_too_long(double *values) {
  char small[64], *packed = small;
  int size, position = 0;
  MPI_Pack_size(100, MPI_DOUBLE, MPI_COMM_WORLD, &size);
  if (size > (FIXED ? 64 : 1024))
    packed = malloc(size);
  MPI_Pack(values, 100, MPI_DOUBLE, packed, size, &position, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [mpi-buffer-size]
  if (packed != small)
    free(packed);
}

void finalizes_unless_done(void) {
  char *room = malloc(1000);
  int done;
  MPI_Buffer_attach(room, 1000);
  MPI_Finalized(&done);
  if (!done)
    MPI_Finalize();
  free(room);
}
