// Buffers and handles are followed through the features of C++.
// RUN: check-findings %s
#include <mpi.h>
#include <stdexcept>
#include <utility>
#include <vector>

struct Request {
  ~Request() { MPI_Wait(&handle, MPI_STATUS_IGNORE); }
  MPI_Request handle = MPI_REQUEST_NULL;
};

struct BufferLast {
// CHECK: :[[@LINE-1]]:8: warning: the memory of 'data' is released while 'MPI_Irecv' may still be writing to it [mpi-buffer-in-flight]
// CHECK: :[[@LINE+2]]:5: note: the buffer is passed to the receive here; complete 'req.handle' first
  explicit BufferLast(int n) : data(n) {
    MPI_Irecv(data.data(), n, MPI_INT, 0, 0, MPI_COMM_WORLD, &req.handle);
  }
  Request req;
  std::vector<int> data;
};

void bufferDestroyedFirst(int n) { BufferLast message(n); }

struct BufferFirst {
  explicit BufferFirst(int n) : data(n) {
    MPI_Irecv(data.data(), n, MPI_INT, 0, 0, MPI_COMM_WORLD, &req.handle);
  }
  std::vector<int> data;
  Request req;
};

void requestDestroyedFirst(int n) { BufferFirst message(n); }

static void post(const std::vector<int> &x, Request &req) {
  MPI_Isend(x.data(), x.size(), MPI_INT, 0, 0, MPI_COMM_WORLD, &req.handle);
}

void temporarySent() {
  Request req;
  post(std::vector<int>(8), req);
  // CHECK: :[[@LINE-1]]:26: warning: the memory of 'x' is released while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
  // CHECK: :[[@LINE-7]]:3: note: the buffer is passed to the send here; complete 'req.handle' first
}

void temporaryExtended() {
  const std::vector<int> &x = std::vector<int>(8);
  Request req;
  post(x, req);
}

void movedIntoShorterLife() {
  std::vector<int> x(8);
  Request req;
  MPI_Isend(x.data(), 8, MPI_INT, 0, 0, MPI_COMM_WORLD, &req.handle);
  {
    std::vector<int> owner = std::move(x);
  }
  // CHECK: :[[@LINE-1]]:3: warning: the memory of 'x' is released while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
}

void movedIntoLongerLife() {
  std::vector<int> owner;
  Request req;
  std::vector<int> x(8);
  post(x, req);
  owner = std::move(x);
}

struct Copyable {
  Copyable() { MPI_Comm_dup(MPI_COMM_WORLD, &comm); }
  ~Copyable() { MPI_Comm_free(&comm); }
  // CHECK: :[[@LINE-1]]:17: warning: 'MPI_Comm_free' is given 'comm', which is a copy of the handle of a freed communicator [mpi-handle-lifetime]
  // CHECK: :[[@LINE+8]]:1: note: in this call
  // CHECK: :[[@LINE-3]]:17: note: it is freed here, which resets only the copy that the call is given
  MPI_Comm comm;
};

void ownerCopied() {
  Copyable first;
  Copyable second = first;
}

struct Movable {
  Movable() { MPI_Comm_dup(MPI_COMM_WORLD, &comm); }
  Movable(Movable &&other) : comm(std::exchange(other.comm, MPI_COMM_NULL)) {}
  ~Movable() {
    if (comm != MPI_COMM_NULL)
      MPI_Comm_free(&comm);
  }
  MPI_Comm comm;
};

void ownerMoved() {
  Movable first;
  Movable second = std::move(first);
  MPI_Barrier(second.comm);
}

void lambdaWritesReference(MPI_Comm comm) {
  int x = 0;
  auto advance = [&x] { ++x; };
  // CHECK: :[[@LINE-1]]:27: warning: 'x' is written to while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
  Request req;
  MPI_Isend(&x, 1, MPI_INT, 0, 0, comm, &req.handle);
  advance();
}

void lambdaWritesCopy(MPI_Comm comm) {
  int x = 0;
  auto advance = [x]() mutable { ++x; };
  Request req;
  MPI_Isend(&x, 1, MPI_INT, 0, 0, comm, &req.handle);
  advance();
}

template <typename T> void clearEarly(T *x, MPI_Datatype type) {
  Request req;
  MPI_Isend(x, 1, type, 0, 0, MPI_COMM_WORLD, &req.handle);
  *x = T();
  // CHECK: :[[@LINE-1]]:3: warning: 'i' is written to while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
}

template <typename T> MPI_Datatype typeOf();
template <> MPI_Datatype typeOf<int>() { return MPI_INT; }
template <> MPI_Datatype typeOf<double>() { return MPI_DOUBLE; }

template <typename T> void shareAsDouble(T &x) {
  MPI_Bcast(&x, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  // CHECK: :[[@LINE-1]]:3: warning: 'MPI_Bcast' is given MPI_DOUBLE for 'x', which holds 'int' [mpi-buffer-type]
  // CHECK: :[[@LINE-2]]:3: note: the datatype for 'int' is MPI_INT
}

template <typename T> void share(T &x) {
  MPI_Bcast(&x, 1, typeOf<T>(), 0, MPI_COMM_WORLD);
}

void eachTemplateReportedOnce(int i, float f, double d) {
  clearEarly(&i, MPI_INT);
  clearEarly(&d, MPI_DOUBLE);
  shareAsDouble(i);
  shareAsDouble(f);
  shareAsDouble(d);
  share(i);
  share(d);
}

void rangeLoopSendsCopies(const std::vector<int> &values, MPI_Request *reqs) {
  int n = 0;
  for (int value : values)
  // CHECK: :[[@LINE-1]]:26: warning: 'value' goes out of scope while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
    MPI_Isend(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &reqs[n++]);
  MPI_Waitall(n, reqs, MPI_STATUSES_IGNORE);
}

void rangeLoopSendsElements(const std::vector<int> &values, MPI_Request *reqs) {
  int n = 0;
  for (const int &value : values)
    MPI_Isend(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &reqs[n++]);
  MPI_Waitall(n, reqs, MPI_STATUSES_IGNORE);
}

struct Lazy {
  virtual void settle(MPI_Request &) {}
};

struct Eager : Lazy {
  void settle(MPI_Request &req) override { MPI_Wait(&req, MPI_STATUS_IGNORE); }
};

struct Polling : Lazy {
  void settle(MPI_Request &req) override {
    int done;
    MPI_Test(&req, &done, MPI_STATUS_IGNORE);
  }
};

void overrideOnlyTests(int *x, MPI_Request &req) {
  Polling polling;
  Lazy &policy = polling;
  MPI_Isend(x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &req);
  policy.settle(req);
  *x = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is written to while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
}

void overrideWaits(int *x, MPI_Request &req, Lazy &unknown) {
  Eager eager;
  Lazy &policy = eager;
  MPI_Isend(x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &req);
  policy.settle(req);
  *x = 0;
  MPI_Isend(x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &req);
  unknown.settle(req);
  *x = 0;
}

void throwSkipsWait(int *x, bool invalid, MPI_Request &req) {
  MPI_Isend(x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &req);
  try {
    if (invalid)
      throw std::runtime_error("invalid");
    MPI_Wait(&req, MPI_STATUS_IGNORE);
  } catch (const std::exception &) {
    *x = 0;
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is written to while 'MPI_Isend' may still be reading it [mpi-buffer-in-flight]
  }
}

void unwindingWaits(int *x, bool invalid) {
  try {
    Request req;
    MPI_Isend(x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &req.handle);
    if (invalid)
      throw std::runtime_error("invalid");
  } catch (const std::exception &) {
    *x = 0;
  }
}

struct Scratch {
  Scratch() { MPI_Comm_dup(MPI_COMM_SELF, &comm); }
  ~Scratch() { MPI_Comm_free(&comm); }
  MPI_Comm comm;
};
struct LeakyScratch {
  LeakyScratch() { MPI_Comm_dup(MPI_COMM_SELF, &comm); }
  // CHECK: :[[@LINE-1]]:20: warning: the communicator that 'MPI_Comm_dup' creates in 'comm' is never freed [mpi-handle-leak]
  ~LeakyScratch() { MPI_Barrier(comm); }
  MPI_Comm comm;
};
static int synchronize(const Scratch &s = Scratch()) {
  return MPI_Barrier(s.comm);
}
static int synchronizeAndLeak(const LeakyScratch &s = LeakyScratch()) {
  return MPI_Barrier(s.comm);
}

int defaultArgumentIsDestroyed(bool twice) {
  synchronize();
  return twice ? synchronize() + synchronize() : synchronize();
}

void defaultArgumentLeaks() { synchronizeAndLeak(); }
