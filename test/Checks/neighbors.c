// The neighbours in graphs and grids. Each fault goes away with FIXED.
// RUN: check-findings %s
// RUN: mpi-tidy %s -- %mpi_flags -DFIXED=1
#include <mpi.h>
#include <stdlib.h>

#ifndef FIXED
#define FIXED 0
#endif
#define WORLD MPI_COMM_WORLD

static MPI_Comm connect(int in, const int *from, int out, const int *to) {
  MPI_Comm graph;
  MPI_Dist_graph_create_adjacent(WORLD, in, from, MPI_UNWEIGHTED, out, to,
                                 MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &graph);
  return graph;
}

void gather_from_three(const int *from, const int *to, int own) {
  int all[FIXED ? 3 : 2];
  MPI_Comm graph = connect(3, from, 2, to);
  // CHECK: [[@LINE+2]]:3: warning: 'MPI_Neighbor_allgather' writes past the end of 'all': it needs 12 bytes, and there is room for 8 [mpi-buffer-size]
  // CHECK: note: the buffer must hold a block for each of 3 neighbours
  MPI_Neighbor_allgather(&own, 1, MPI_INT, all, 1, MPI_INT, graph);
  MPI_Comm_free(&graph);
}

void degree_of_copy(int n, const int *peers, int *in) {
  int sources, targets, weighted;
  MPI_Comm graph = connect(n, peers, n, peers), copy;
  MPI_Comm_dup(graph, &copy);
  MPI_Dist_graph_neighbors_count(copy, &sources, &targets, &weighted);
  int *out = calloc(FIXED ? 2 * targets : targets, sizeof(int));
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Neighbor_alltoall' reads past the end of 'out'
  MPI_Neighbor_alltoall(out, 2, MPI_INT, in, 2, MPI_INT, copy);
  free(out);
  MPI_Comm_free(&copy);
  MPI_Comm_free(&graph);
}

void blocks_of_their_own(const int *peers, const int *own) {
  int counts[] = {2, 3}, starts[] = {0, 2}, all[FIXED ? 5 : 4];
  MPI_Comm graph = connect(2, peers, 2, peers);
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Neighbor_allgatherv' writes past the end of 'all': it needs 20 bytes
  MPI_Neighbor_allgatherv(own, 2, MPI_INT, all, counts, starts, MPI_INT, graph);
  MPI_Comm_free(&graph);
}

void too_few_counts(const int *peers, const int *own, int *all) {
  int counts[] = {1, 1}, starts[] = {0, 1, 2};
  MPI_Comm graph = connect(FIXED ? 2 : 3, peers, 2, peers);
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Neighbor_allgatherv' reads 3 elements of 'counts', which has only 2 [mpi-invalid-argument]
  MPI_Neighbor_allgatherv(own, 1, MPI_INT, all, counts, starts, MPI_INT, graph);
  MPI_Comm_free(&graph);
}

void too_few_edges(MPI_Comm *graph) {
  int ends[] = {1, FIXED ? 2 : 3}, edges[] = {1, 0};
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Graph_create' reads 3 elements of 'edges', which has only 2
  MPI_Graph_create(WORLD, 2, ends, edges, 0, graph);
}

void triangle(int own) {
  int ends[] = {2, 4, 6}, edges[] = {1, 2, 0, 2, 0, 1}, all[FIXED ? 2 : 1];
  MPI_Comm graph;
  MPI_Graph_create(WORLD, 3, ends, edges, 0, &graph);
  if (graph == MPI_COMM_NULL)
    return;
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Neighbor_allgather' writes past the end of 'all'
  MPI_Neighbor_allgather(&own, 1, MPI_INT, all, 1, MPI_INT, graph);
  MPI_Comm_free(&graph);
}

void star(int own) {
  int ends[] = {2, 3, 4}, edges[] = {1, 2, 0, 0}, rank, degree;
  MPI_Comm graph;
  MPI_Graph_create(WORLD, 3, ends, edges, 0, &graph);
  if (graph == MPI_COMM_NULL)
    return;
  MPI_Comm_rank(graph, &rank);
  MPI_Graph_neighbors_count(graph, rank, &degree);
  int *all = malloc(FIXED ? degree * sizeof(int) : degree);
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Neighbor_allgather' writes past the end of 'all'
  MPI_Neighbor_allgather(&own, 1, MPI_INT, all, 1, MPI_INT, graph);
  free(all);
  MPI_Comm_free(&graph);
}

void whole_graph(void) {
  int ends[] = {2, 3, 4}, edges[] = {1, 2, 0, 0}, nodes, total;
  int copy[FIXED ? 4 : 3];
  MPI_Comm graph;
  MPI_Graph_create(WORLD, 3, ends, edges, 0, &graph);
  if (graph == MPI_COMM_NULL)
    return;
  MPI_Graphdims_get(graph, &nodes, &total);
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Bcast' writes past the end of 'copy': it needs 16 bytes
  MPI_Bcast(copy, total, MPI_INT, 0, graph);
  MPI_Comm_free(&graph);
}

void wrong_kind(const int *peers, int *degree, int *weighted) {
  MPI_Comm graph = connect(2, peers, 2, peers);
  if (FIXED)
    MPI_Dist_graph_neighbors_count(graph, degree, degree + 1, weighted);
  else
    // CHECK: [[@LINE+1]]:5: warning: 'MPI_Graph_neighbors_count' is given 'graph', a communicator with a distributed graph topology, where it takes a graph topology
    MPI_Graph_neighbors_count(graph, 0, degree);
  MPI_Comm_free(&graph);
}

// At the edge of a grid, the rank itself may fill a block meanwhile.
void plane(const int *extents, const int *wraps, int own, int at_edge) {
  int all[FIXED ? 4 : 2];
  MPI_Comm grid;
  MPI_Request request;
  MPI_Cart_create(WORLD, 2, extents, wraps, 0, &grid);
  // CHECK: [[@LINE+1]]:3: warning: 'MPI_Ineighbor_allgather' writes past the end of 'all': it needs 16 bytes
  MPI_Ineighbor_allgather(&own, 1, MPI_INT, all, 1, MPI_INT, grid, &request);
  if (at_edge)
    all[0] = own;
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Comm_free(&grid);
}

static int degree(MPI_Comm comm) {
  int kind, count = 0;
  MPI_Topo_test(comm, &kind);
  if (kind == MPI_CART)
    MPI_Cartdim_get(comm, &count);
  else if (kind == MPI_GRAPH)
    MPI_Graph_neighbors_count(comm, 0, &count);
  return count;
}

int asks_for_the_kind(int size) {
  int periodic = 1;
  MPI_Comm ring;
  MPI_Cart_create(MPI_COMM_WORLD, 1, &size, &periodic, 0, &ring);
  int count = degree(ring);
  MPI_Comm_free(&ring);
  return count;
}
