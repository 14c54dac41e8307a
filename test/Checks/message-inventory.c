// Messages that cannot match, in functions that no main reaches.
// RUN: check-findings %s
#include <mpi.h>

#define WORLD MPI_COMM_WORLD
#define IGNORE MPI_STATUS_IGNORE

void faces(int *in, int *out, const int *from, const int *to) {
  for (int axis = 0; axis < 3; ++axis)
    MPI_Sendrecv(out, 1, MPI_INT, to[axis], 10 + axis, in, 1, MPI_INT,
                 from[axis], 20 + axis, WORLD, IGNORE);
  // CHECK: :[[@LINE-2]]:5: warning: 'MPI_Sendrecv' waits for a message with this tag, which nothing sends [mpi-deadlock]
}

void faces_twin(int *in, int *out, const int *from, const int *to) {
  for (int axis = 0; axis < 3; ++axis)
    MPI_Sendrecv(out, 1, MPI_INT, to[axis], 30 + axis, in, 1, MPI_INT,
                 from[axis], 30 + axis, WORLD, IGNORE);
}

// The server may be in another file.
void ask(int *word, int server) {
  MPI_Send(word, 1, MPI_INT, server, 40, WORLD);
  MPI_Recv(word, 1, MPI_INT, server, 41, WORLD, IGNORE);
}

// The sender is one stage behind.
void pipeline(int *in, int *out, int up, int down, int stages) {
  for (int stage = 0; stage < stages; ++stage)
    MPI_Sendrecv(out, 1, MPI_INT, down, stage + 1, in, 1, MPI_INT, up, stage,
                 MPI_COMM_SELF, IGNORE);
}
