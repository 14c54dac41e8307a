// Buffers are followed through the standard library's containers and pointers.
// RUN: check-findings %s --extra-arg=-std=c++20
#include <algorithm>
#include <memory>
#include <mpi.h>
#include <span>
#include <string>
#include <vector>

void uniqueReset(int n, MPI_Comm comm, MPI_Request &req) {
  auto x = std::make_unique<int[]>(n);
  MPI_Isend(x.get(), n, MPI_INT, 0, 0, comm, &req);
  x.reset();
  // CHECK: :[[@LINE-1]]:3: warning: the memory of 'x.get()' is released while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the send here; complete 'req' first
}

std::unique_ptr<int[]> uniqueReturned(int n, MPI_Comm comm, MPI_Request &req) {
  auto x = std::make_unique<int[]>(n);
  MPI_Isend(x.get(), n, MPI_INT, 0, 0, comm, &req);
  return x;
}

void lastSharedOwnerEnds(MPI_Comm comm, MPI_Request &req) {
  auto x = std::make_shared<int>(1);
  MPI_Isend(x.get(), 1, MPI_INT, 0, 0, comm, &req);
}
// CHECK: :[[@LINE-1]]:1: warning: the memory of 'x.get()' is released while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]

void anotherSharedOwnerRemains(MPI_Comm comm, MPI_Request &req) {
  auto x = std::make_shared<int>(1);
  std::shared_ptr<int> keeper = x;
  MPI_Isend(x.get(), 1, MPI_INT, 0, 0, comm, &req);
  x.reset();
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void sharedOwnerKeptByCaller(std::vector<std::shared_ptr<int>> &kept,
                             MPI_Comm comm, MPI_Request &req) {
  auto x = std::make_shared<int>(1);
  MPI_Isend(x.get(), 1, MPI_INT, 0, 0, comm, &req);
  kept.push_back(x);
}

void spanElementWritten(std::span<int> x, MPI_Comm comm, MPI_Request &req) {
  MPI_Isend(x.data(), x.size(), MPI_INT, 0, 0, comm, &req);
  x[0] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is written to while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
}

void spanOwnsNothing(int *x, MPI_Comm comm, MPI_Request &req) {
  std::span<int> tail(x + 4, 4);
  MPI_Isend(tail.data(), tail.size(), MPI_INT, 0, 0, comm, &req);
  x[3] = 0;
}

void stringEndsFirst(int step, MPI_Comm comm, MPI_Request &req) {
  std::string text = std::to_string(step);
  MPI_Isend(text.c_str(), text.size(), MPI_CHAR, 0, 0, comm, &req);
}
// CHECK: :[[@LINE-1]]:1: warning: the memory of 'text' is released while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]

void stringObjectAsBuffer(std::string &text, int n, MPI_Comm comm) {
  MPI_Bcast(&text, n, MPI_CHAR, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Bcast' is given the address of 'text', a 'std::string', instead of the data that it holds [mpi-buffer-type]
}

void stringWithTerminator(int n, MPI_Comm comm) {
  std::string text(n, ' ');
  MPI_Recv(&text[0], n, MPI_CHAR, 0, 0, comm, MPI_STATUS_IGNORE);
  MPI_Send(text.c_str(), text.size() + 1, MPI_CHAR, 1, 0, comm);
}

void filledWhileSent(std::vector<int> &x, MPI_Comm comm, MPI_Request &req) {
  MPI_Isend(x.data(), x.size(), MPI_INT, 0, 0, comm, &req);
  std::fill(x.begin(), x.end(), 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is written to while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
}

void copiedWhileReceived(int *x, int *copy, int n, MPI_Comm comm,
                         MPI_Request &req) {
  MPI_Irecv(x, n, MPI_INT, 0, 0, comm, &req);
  std::copy(x, x + n, copy);
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is read while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-3]]:3: note: the buffer is passed to the receive here; complete 'req' first
}

void copiedWhileSent(int *x, int n, MPI_Comm comm, MPI_Request &req) {
  MPI_Isend(x, n, MPI_INT, 0, 0, comm, &req);
  std::copy_n(x, n, x + n);
  std::fill_n(x + 2 * n, n, 0);
}

void vectorObjectAsBuffer(std::vector<int> &x, MPI_Comm comm) {
  MPI_Bcast(&x, x.size(), MPI_INT, 0, comm);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Bcast' is given the address of 'x', a 'std::vector<int>', instead of the data that it holds [mpi-buffer-type]
}

void reservedOnly(int n, MPI_Comm comm) {
  std::vector<int> x;
  x.reserve(n);
  MPI_Recv(x.data(), n, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Recv' writes past the end of 'x' [mpi-buffer-size]
  // CHECK: :[[@LINE-4]]:20: note: the memory is allocated here
}

void clearedAndNotResized(MPI_Comm comm) {
  std::vector<int> x(8);
  x.clear();
  MPI_Recv(x.data(), 8, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Recv' writes past the end of 'x': it needs 32 bytes, and there is room for 0 [mpi-buffer-size]
}

void resizedOnEachRank(std::vector<int> &x, MPI_Comm comm) {
  int n = x.size();
  MPI_Bcast(&n, 1, MPI_INT, 0, comm);
  x.resize(n);
  MPI_Bcast(x.data(), n, MPI_INT, 0, comm);
}

void grownByPushBack(int n, MPI_Comm comm) {
  std::vector<int> x;
  std::vector<MPI_Request> reqs(n);
  for (int i = 0; i < n; ++i) {
    x.push_back(i);
    // CHECK: :[[@LINE-1]]:5: warning: the memory of 'x.back()' is reallocated while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
    MPI_Isend(&x.back(), 1, MPI_INT, i, 0, comm, &reqs[i]);
  }
  MPI_Waitall(n, reqs.data(), MPI_STATUSES_IGNORE);
}

void grownWithinReserve(int n, MPI_Comm comm) {
  std::vector<int> x;
  x.reserve(n);
  std::vector<MPI_Request> reqs(n);
  for (int i = 0; i < n; ++i) {
    x.push_back(i);
    MPI_Isend(&x.back(), 1, MPI_INT, i, 0, comm, &reqs[i]);
  }
  MPI_Waitall(n, reqs.data(), MPI_STATUSES_IGNORE);
}

void grownByResize(MPI_Comm comm, MPI_Request &req) {
  std::vector<int> x(8);
  MPI_Irecv(x.data(), 8, MPI_INT, 0, 0, comm, &req);
  x.resize(16);
  // CHECK: :[[@LINE-1]]:3: warning: the memory of 'x' is reallocated while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void clearedWhileSent(MPI_Comm comm, MPI_Request &req) {
  std::vector<int> x(8);
  MPI_Isend(x.data(), 8, MPI_INT, 0, 0, comm, &req);
  x.clear();
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is written to while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}

void outerGrowthKeepsInnerData(int n, MPI_Comm comm) {
  std::vector<std::vector<int>> messages;
  std::vector<MPI_Request> reqs;
  for (int i = 0; i < n; ++i) {
    messages.emplace_back(8);
    reqs.emplace_back();
    MPI_Irecv(messages.back().data(), 8, MPI_INT, i, 0, comm, &reqs.back());
  }
  MPI_Waitall(reqs.size(), reqs.data(), MPI_STATUSES_IGNORE);
}

void swappedBuffers(int steps, MPI_Comm comm) {
  std::vector<int> front(8), back(8);
  MPI_Request req = MPI_REQUEST_NULL;
  for (int step = 0; step < steps; ++step) {
    back[0] = step;
    MPI_Wait(&req, MPI_STATUS_IGNORE);
    std::swap(front, back);
    MPI_Isend(front.data(), 8, MPI_INT, 0, 0, comm, &req);
  }
  MPI_Wait(&req, MPI_STATUS_IGNORE);
}
