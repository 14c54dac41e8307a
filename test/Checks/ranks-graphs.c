// Messages between the neighbours in a graph.
// RUN: check-programs %s
#include "job.h"

//--- The neighbours are those that the rank has named.
static void run(int rank, int size) {
  int left = (rank + size - 1) % size, right = (rank + 1) % size;
  int from, to, out = 0, in;
  MPI_Comm ring;
  MPI_Dist_graph_create_adjacent(WORLD, 1, &left, MPI_UNWEIGHTED, 1, &right,
                                 MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &ring);
  MPI_Dist_graph_neighbors(ring, 1, &from, MPI_UNWEIGHTED, 1, &to,
                           MPI_UNWEIGHTED);
#if FAULTY
  MPI_Recv(&in, 1, MPI_INT, from, 0, ring, IGNORE);
  MPI_Send(&out, 1, MPI_INT, to, 0, ring);
#else
  MPI_Sendrecv(&out, 1, MPI_INT, to, 0, &in, 1, MPI_INT, from, 0, ring, IGNORE);
#endif
  MPI_Comm_free(&ring);
}
// CHECK: :[[@LINE-7]]:3: warning: {{.*}} [mpi-deadlock]

//--- Those of a whole graph come from its edges, and other ranks are left out.
static void run(int rank, int size) {
  int ends[] = {1, 2}, edges[] = {1, 0}, peer, data[2] = {0, 0};
  MPI_Comm pair;
  MPI_Graph_create(WORLD, 2, ends, edges, 0, &pair);
  if (pair == MPI_COMM_NULL)
    return;
  MPI_Graph_neighbors(pair, rank, 1, &peer);
  if (peer == 1)
    MPI_Send(data, 2, MPI_INT, peer, 0, pair);
  else
    MPI_Recv(data, FAULTY ? 1 : 2, MPI_INT, peer, 0, pair, IGNORE);
  MPI_Comm_free(&pair);
}
// CHECK: warning: {{.*}} [mpi-message-mismatch]
