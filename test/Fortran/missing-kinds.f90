! A kind from a module without a source is unknown, not the default one.
! RUN: exits 1 mpi-tidy %s | FileCheck %s --implicit-check-not='{{warning|error}}:'
module precision
  use elsewhere, only: dp, i8
  integer, parameter :: wp = dp
  type cell
    real(wp) :: mass
  end type
  real(wp) :: total
end

subroutine declared(a, n, c)
  use precision
  use mpi
  implicit none
  real(dp) :: a(4)
  real :: plain
  integer(i8) :: n
  type(cell) :: c
  integer :: win, e
  call MPI_Bcast(a, 4, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, e)
  call MPI_Bcast(total, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, e)
  call MPI_Bcast(c%mass, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, e)
  call MPI_Send(2 * a(1), 1, MPI_DOUBLE_PRECISION, 0, 0, MPI_COMM_WORLD, e)
  call MPI_Win_create(a, 8 * n, 8, MPI_INFO_NULL, MPI_COMM_WORLD, win, e)
  call MPI_Win_free(win, e)
  ! CHECK: [[@LINE+1]]:3: warning: {{.*}} 'plain', {{.*}} [mpi-buffer-type]
  call MPI_Bcast(plain, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, e)
end

real(dp) function own_name()
  use precision
  use mpi
  call MPI_Bcast(own_name, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, ierr)
end

real(dp) function other_name() result(x)
  use precision
  use mpi
  call MPI_Bcast(x, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, ierr)
end

subroutine by_letter(x)
  use precision
  use mpi
  implicit real(dp) (x-z)
  call MPI_Bcast(x, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, ierr)
end

subroutine from_the_module()
  use elsewhere
  use mpi
  call MPI_Bcast(x, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, ierr)
end

subroutine independent(x)
  use mpi
  use iso_c_binding
  ! CHECK: [[@LINE+1]]:3: warning: {{.*}} 'x', {{.*}} [mpi-buffer-type]
  call MPI_Bcast(x, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, ierr)
end

subroutine kinds_at_second_hand(a, win)
  use precision
  use mpi
  real(dp) :: a
  integer, parameter :: same = kind(a)
  real(kind(a)) :: b
  real(same) :: c
  integer :: win, e
  call MPI_Bcast(b, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, e)
  call MPI_Bcast(c, 1, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, e)
  call MPI_Send(1.0_dp, 1, MPI_DOUBLE_PRECISION, 0, 0, MPI_COMM_WORLD, e)
  call MPI_Put(a, 1, MPI_REAL8, 0, 0_i8, 1, MPI_REAL8, win, e)
end

subroutine elements_or_calls()
  use elsewhere
  use mpi
  integer :: e
  call MPI_Ibcast(field(1, 2), 4, MPI_REAL, 0, MPI_COMM_WORLD, requests(1), e)
  call MPI_Ibcast(grid%edge(1), 4, MPI_REAL, 0, MPI_COMM_WORLD, grid%r(2), e)
end
