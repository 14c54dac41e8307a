// Requests and buffers in the containers of the standard library. Each fault
// goes away with FIXED.
// RUN: check-findings %s --extra-arg=-std=c++20
// RUN: exits 1 mpi-tidy %s -- %mpi_flags -std=c++20 -D_GLIBCXX_DEBUG | grep "'rows.1.' is read"
// RUN: mpi-tidy %s -- %mpi_flags -std=c++20 -DFIXED=1 -D_GLIBCXX_DEBUG
// RUN: mpi-tidy %s -- %mpi_flags -std=c++20 -DFIXED=1
#include <algorithm>
#include <array>
#include <deque>
#include <list>
#include <map>
#include <mpi.h>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#ifndef FIXED
#define FIXED 0
#endif
#define SEND(data, request) MPI_Isend(data, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, request)
#define RECEIVE(data, request) MPI_Irecv(data, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, request)
#define WAIT(request) MPI_Wait(request, MPI_STATUS_IGNORE)
#define WAIT_IF_FIXED(request) if (FIXED) WAIT(request)

void inList(int *x) {
  std::list<MPI_Request> pending;
  pending.emplace_back();
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} is never completed
  SEND(x, &pending.back());
  WAIT_IF_FIXED(&pending.front());
}

void inDeque(int *x) {
  std::deque<MPI_Request> pending(1);
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} is never completed
  SEND(x, &pending[0]);
  for (MPI_Request &each : pending)
    WAIT_IF_FIXED(&each);
}

void inMap(int *x, int peer) {
  std::map<int, MPI_Request> pending;
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} is never completed
  SEND(x, &pending[peer]);
  for (auto &[key, request] : pending)
    WAIT_IF_FIXED(&request);
}

void inOptional(int *x) {
  std::optional<MPI_Request> pending;
  pending.emplace();
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} is never completed
  SEND(x, &*pending);
  WAIT_IF_FIXED(&pending.value());
}

void inTuple(int *x) {
  std::tuple<int, MPI_Request> pending;
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} is never completed
  SEND(x, &std::get<1>(pending));
  WAIT_IF_FIXED(&std::get<1>(pending));
}

void inPair(int *x) {
  std::pair<MPI_Request, MPI_Request> both;
  auto &[first, second] = both;
  SEND(x, &first);
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} is never completed
  SEND(x, &second);
  WAIT(&both.first);
  WAIT_IF_FIXED(&both.second);
}

void inLambda(int *x) {
  std::array<MPI_Request, 2> pending;
  // CHECK: [[@LINE+1]]:{{.*}} warning: {{.*}} is never completed
  auto post = [&](int i) { SEND(x, &pending[i]); };
  post(0);
  post(1);
  WAIT(&pending[0]);
  WAIT_IF_FIXED(&pending[1]);
}

void textGrows() {
  std::string text(8, ' ');
  MPI_Request request;
  MPI_Isend(text.data(), 8, MPI_CHAR, 0, 0, MPI_COMM_WORLD, &request);
  WAIT_IF_FIXED(&request);
  // CHECK: [[@LINE+1]]:{{.*}} warning: {{.*}} [mpi-buffer-in-flight]
  text.resize(4096);
  WAIT(&request);
}

int rowIsRead() {
  std::vector<std::vector<int>> rows(2, std::vector<int>(4));
  MPI_Request request;
  RECEIVE(rows[1].data(), &request);
  WAIT_IF_FIXED(&request);
  // CHECK: [[@LINE+1]]:{{.*}} warning: {{.*}} [mpi-buffer-in-flight]
  int first = rows[0][0] + rows[1][0];
  WAIT(&request);
  return first;
}

int rangeIsSummed() {
  std::vector<int> in(4);
  MPI_Request request;
  RECEIVE(std::span(in).data(), &request);
  WAIT_IF_FIXED(&request);
  // CHECK: [[@LINE+1]]:{{.*}} warning: {{.*}} [mpi-buffer-in-flight]
  int sum = std::accumulate(in.begin(), in.end(), 0);
  WAIT(&request);
  return sum;
}

void rangeIsSorted() {
  std::array<int, 4> out{};
  MPI_Request request;
  SEND(out.data(), &request);
  WAIT_IF_FIXED(&request);
  // CHECK: [[@LINE+1]]:{{.*}} warning: {{.*}} [mpi-buffer-in-flight]
  std::sort(out.begin(), out.end());
  WAIT(&request);
}

struct Record {
  int id;
#if FIXED
  char name[8];
#else
  std::string name;
#endif
};

void ownerAsBytes(Record &record) {
  // CHECK: [[@LINE+1]]:3: warning: {{.*}} keeps its data elsewhere [mpi-buffer-type]
  MPI_Bcast(&record, sizeof record, MPI_BYTE, 0, MPI_COMM_WORLD);
}
