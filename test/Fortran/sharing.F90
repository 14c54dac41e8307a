! OpenMP's data-sharing clauses. Each fault goes away with FIXED.
! RUN: exits 1 mpi-tidy %s -- -fopenmp | FileCheck %s --implicit-check-not='{{warning|error}}:'
! RUN: mpi-tidy %s -- -fopenmp -DFIXED
subroutine local_request(x)
  use mpi
  integer :: x(8), i, req, e
#ifdef FIXED
  !$omp parallel do private(e, req)
#else
  !$omp parallel do private(e)
#endif
  do i = 1, 8
    ! CHECK: [[@LINE+1]]:5: warning: 'MPI_Isend' changes 'req' while another thread may be using it [mpi-thread-level]
    call MPI_Isend(x(i), 1, MPI_INTEGER, 0, i, MPI_COMM_WORLD, req, e)
    call MPI_Wait(req, MPI_STATUS_IGNORE, e)
  end do
end

subroutine by_default(x)
  use mpi_f08
  integer :: x
  type(MPI_Request) :: req
#ifdef FIXED
  !$omp parallel default(private) shared(x)
#else
  !$omp parallel default(private) shared(x, req)
#endif
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Isend' changes 'req' while
  call MPI_Isend(x, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, req)
  call MPI_Wait(req, MPI_STATUS_IGNORE)
  !$omp end parallel
end

subroutine dummy_request(x, req)
  use mpi
  integer :: x, req, e
#ifdef FIXED
  !$omp parallel private(e), firstprivate(req)
#else
  !$omp parallel private(e)
#endif
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Isend' changes 'req' while
  call MPI_Isend(x, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, req, e)
  call MPI_Wait(req, MPI_STATUS_IGNORE, e)
  !$omp end parallel
end

module pending
  integer :: req
#ifdef FIXED
  !$omp threadprivate(req)
#endif
end module

subroutine module_request(x)
  use mpi
  use pending, only: mine => req
  integer :: x, e
  !$omp parallel private(e)
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Isend' changes 'mine' while
  call MPI_Isend(x, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, mine, e)
  call MPI_Wait(mine, MPI_STATUS_IGNORE, e)
  !$omp end parallel
end

subroutine common_request(x)
  use mpi
  integer :: x, req, e
  common /handles/ req
#ifdef FIXED
  !$omp threadprivate(/handles/)
#endif
  !$omp parallel private(e)
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Isend' changes 'req' while
  call MPI_Isend(x, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, req, e)
  call MPI_Wait(req, MPI_STATUS_IGNORE, e)
  !$omp end parallel
end

subroutine in_sections(x, y)
  use mpi
  integer :: x, y, req, e
  !$omp parallel private(e)
#ifdef FIXED
  !$omp sections lastprivate(req)
#else
  !$omp sections
#endif
  !$omp section
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Irecv' changes 'req' while
  call MPI_Irecv(x, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, req, e)
  call MPI_Wait(req, MPI_STATUS_IGNORE, e)
  !$omp section
  call MPI_Irecv(y, 1, MPI_INTEGER, 0, 1, MPI_COMM_WORLD, req, e)
  call MPI_Wait(req, MPI_STATUS_IGNORE, e)
  !$omp end sections
  !$omp end parallel
end

subroutine own_requests(x)
  use mpi
  integer :: x(8), reqs(8), i, e
  !$omp parallel do private(e)
  do i = 1, 8
    call MPI_Isend(x(i), 1, MPI_INTEGER, 0, i, MPI_COMM_WORLD, reqs(i), e)
    block
      integer :: req
      call MPI_Isend(x(i), 1, MPI_INTEGER, 1, i, MPI_COMM_WORLD, req, e)
      call MPI_Wait(req, MPI_STATUS_IGNORE, e)
    end block
  end do
  call MPI_Waitall(8, reqs, MPI_STATUSES_IGNORE, e)
end

subroutine sized_at_run_time(x, n)
  use mpi
  integer :: x, n, reqs(n), e
#ifdef FIXED
  !$omp parallel private(e, reqs)
#else
  !$omp parallel private(e)
#endif
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Isend' changes 'reqs(1)' while
  call MPI_Isend(x, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, reqs(1), e)
  call MPI_Wait(reqs(1), MPI_STATUS_IGNORE, e)
  !$omp end parallel
end

subroutine loops_with_labels(x, n)
  use mpi
  integer :: x, n, req, i, j, e
  if (n > 0) then
#ifdef FIXED
    !$omp parallel private(e, req)
#else
    !$omp parallel private(e)
#endif
    do 10 i = 1, n
      do 10 j = 1, n
        ! CHECK: [[@LINE+1]]:9: warning: 'MPI_Isend' changes 'req' while
        call MPI_Isend(x, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, req, e)
10      call MPI_Wait(req, MPI_STATUS_IGNORE, e)
    !$omp end parallel
  end if
  call MPI_Barrier(MPI_COMM_WORLD, e)
end

subroutine send_in_task(x, req)
  use mpi
  integer :: x, req, e
#ifdef FIXED
  !$omp task
#else
  !$omp task shared(req)
#endif
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Isend' changes 'req' while
  call MPI_Isend(x, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, req, e)
  call MPI_Wait(req, MPI_STATUS_IGNORE, e)
  !$omp end task
end

subroutine start_tasks(x)
  integer :: x, req
  !$omp parallel
  call send_in_task(x, req)
  !$omp end parallel
end

subroutine unset_copy
  use mpi
  integer :: x(4), e
  x = 1
#ifdef FIXED
  !$omp parallel private(e) firstprivate(x)
#else
  !$omp parallel private(e, x)
#endif
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Send' is given the thread's private copy of 'x', which was never set; use 'firstprivate' [mpi-invalid-argument]
  call MPI_Send(x, 4, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, e)
  !$omp end parallel
end

subroutine unfinished
  use mpi
  use omp_lib
  integer :: x(8), e
  !$omp parallel num_threads(8)
  x(omp_get_thread_num() + 1) = 1
#ifdef FIXED
  !$omp barrier
#endif
  !$omp master
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Send' is given 'x' while other threads may still be filling it
  call MPI_Send(x, 8, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, e)
  !$omp end master
  !$omp end parallel
end

program shared_buffer
  use mpi
  integer :: rank, i, got, total, e
  call MPI_Init_thread(MPI_THREAD_MULTIPLE, i, e)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, e)
  total = 0
  if (rank == 0) then
#ifdef FIXED
    !$omp parallel do private(e, got) reduction(+:total)
#else
    !$omp parallel do private(e) reduction(+:total)
#endif
    do i = 1, 2
      ! CHECK: [[@LINE+1]]:7: warning: {{.*}} in another thread{{.*}} [mpi-rma-race]
      call MPI_Recv(got, 1, MPI_INTEGER, 1, i, MPI_COMM_WORLD, MPI_STATUS_IGNORE, e)
      total = total + got
      call MPI_Bsend(total, 1, MPI_INTEGER, MPI_PROC_NULL, 0, MPI_COMM_WORLD, e)
      call MPI_Bsend(i + 1, 1, MPI_INTEGER, 1, 5, MPI_COMM_WORLD, e)
    end do
  else if (rank == 1) then
    do i = 1, 2
      call MPI_Send(rank, 1, MPI_INTEGER, 0, i, MPI_COMM_WORLD, e)
      call MPI_Recv(got, 1, MPI_INTEGER, 0, 5, MPI_COMM_WORLD, MPI_STATUS_IGNORE, e)
    end do
  end if
  call MPI_Finalize(e)
end
