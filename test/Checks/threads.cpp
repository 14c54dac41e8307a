// Threads that the program starts itself. Each fault goes away with FIXED.
// RUN: check-findings %s
// RUN: mpi-tidy %s -- %mpi_flags -DFIXED=1
#include <mpi.h>
#include <mutex>
#include <thread>
#include <vector>

static std::mutex turn;

void start(int *provided) { MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, provided); }

void sendFromEach(int *data) {
  std::thread team[4];
  for (int i = 0; i < 4; ++i)
    team[i] = std::thread([=] {
#if FIXED
      std::lock_guard<std::mutex> held(turn);
#endif
      // CHECK: [[@LINE+1]]:7: warning: 'MPI_Send' may be called while another thread is in MPI
      MPI_Send(data + i, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    });
  for (std::thread &each : team)
    each.join();
}

static void meet() { MPI_Barrier(MPI_COMM_WORLD); }

void oneAtATime() {
  for (int i = 0; i < 4; ++i) {
    std::thread helper(meet);
    helper.join();
  }
}
