! Constructs that work on whole arrays, or on their descriptors.
! RUN: exits 1 mpi-tidy %s | FileCheck %s --implicit-check-not='{{warning|error}}:'
module arrays
  use mpi
  implicit none
  integer :: e
contains
  subroutine gathered_handles()
    integer :: q(2), r(2), i
    do i = 1, 2
      call MPI_Ibarrier(MPI_COMM_WORLD, q(i), e)
    end do
    r = [(q(i), i = 1, 2)]
    call MPI_Waitall(2, r, MPI_STATUSES_IGNORE, e)
    do i = 1, 2
      call MPI_Ibarrier(MPI_COMM_WORLD, q(i), e)
    end do
    forall (i = 1:2) r(i) = q(i)
    call MPI_Waitall(2, r, MPI_STATUSES_IGNORE, e)
  end

  subroutine constant_list(x, y)
    real :: x(2), y(4)
    integer :: apart(2), overlapping(2), i
    apart = [(2 * i, i = 0, 1)]
    overlapping = [(i, i = 0, 1)]
    call MPI_Allgatherv(x, 2, MPI_REAL, y, [2, 2], apart, MPI_REAL, MPI_COMM_WORLD, e)
    ! CHECK: [[@LINE+1]]:5: warning: {{.*}} [mpi-vector-counts]
    call MPI_Allgatherv(x, 2, MPI_REAL, y, [2, 2], overlapping, MPI_REAL, MPI_COMM_WORLD, e)
  end

  subroutine concurrent_loop(v)
    integer :: u(4, 2), v(4, 2), r, i, j
    call MPI_Irecv(u(1, 2), 4, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, r, e)
    do concurrent (i = 1:4, j = 1:2, j == 1)
      v(i, j) = u(i, j)
    end do
    do concurrent (i = 1:4, j = 1:2)
      ! CHECK: [[@LINE+1]]:17: warning: {{.*}} [mpi-buffer-in-flight]
      v(i, j) = u(i, j)
    end do
    call MPI_Wait(r, MPI_STATUS_IGNORE, e)
  end

  subroutine grown()
    integer, allocatable :: r(:), larger(:)
    allocate (r(1), larger(2))
    call MPI_Ibarrier(MPI_COMM_WORLD, r(1), e)
    larger(1) = r(1)
    call move_alloc(to=r, from=larger)
    call MPI_Ibarrier(MPI_COMM_WORLD, r(2), e)
    call MPI_Waitall(2, r, MPI_STATUSES_IGNORE, e)
  end

  subroutine grown_without_copy()
    integer, allocatable :: r(:), larger(:)
    allocate (r(1), larger(2))
    ! CHECK: [[@LINE+1]]:5: warning: {{.*}} [mpi-request-discarded]
    call MPI_Ibarrier(MPI_COMM_WORLD, r(1), e)
    larger = MPI_REQUEST_NULL
    call move_alloc(larger, r)
    call MPI_Waitall(2, r, MPI_STATUSES_IGNORE, e)
  end

  subroutine remapped()
    real, target :: flat(6)
    real, pointer :: grid(:, :), shifted(:)
    integer :: r
    grid(1:2, 1:3) => flat
    shifted(0:) => flat
    call MPI_Irecv(flat(3), 1, MPI_REAL, 0, 0, MPI_COMM_WORLD, r, e)
    grid(2, 1) = 0
    shifted(3) = 0
    ! CHECK: [[@LINE+1]]:5: warning: {{.*}} [mpi-buffer-in-flight]
    grid(1, 2) = 0
    call MPI_Wait(r, MPI_STATUS_IGNORE, e)
  end

  subroutine computed_jump()
    integer :: r, q
    call MPI_Ibarrier(MPI_COMM_WORLD, r, e)
    goto (10, 20), 1
10  call MPI_Wait(r, MPI_STATUS_IGNORE, e)
    ! CHECK: [[@LINE+1]]:1: warning: {{.*}} [mpi-request-discarded]
20  call MPI_Ibarrier(MPI_COMM_WORLD, q, e)
    goto (30, 40), 2
30  call MPI_Wait(q, MPI_STATUS_IGNORE, e)
40  continue
  end
end
