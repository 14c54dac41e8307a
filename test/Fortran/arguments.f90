! What a call or an input statement changes without naming it.
! RUN: exits 1 mpi-tidy %s | FileCheck %s --implicit-check-not='{{warning|error}}:'
module changes
  use mpi
  implicit none
  type settings
    integer :: n = 4
  end type
  integer :: e
  real :: x(4)
contains
  impure elemental subroutine complete(r)
    integer, intent(inout) :: r
    call MPI_Wait(r, MPI_STATUS_IGNORE, e)
  end

  subroutine elemental_call()
    integer :: r(2), q(2)
    call MPI_Ibarrier(MPI_COMM_WORLD, r(1), e)
    call MPI_Ibarrier(MPI_COMM_WORLD, r(2), e)
    call complete(r)
    call MPI_Ibarrier(MPI_COMM_WORLD, q(1), e)
    ! CHECK: [[@LINE+1]]:5: warning: {{.*}} 'q(2)' is never completed
    call MPI_Ibarrier(MPI_COMM_WORLD, q(2), e)
    call complete(q(1))
  end

  subroutine reset(s)
    type(settings), intent(out) :: s
  end

  subroutine keep(s)
    type(settings), intent(inout) :: s
  end

  subroutine defaults_again()
    type(settings) :: s
    s%n = -1
    call reset(s)
    call MPI_Bcast(x, s%n, MPI_REAL, 0, MPI_COMM_WORLD, e)
    s%n = -1
    call keep(s)
    ! CHECK: [[@LINE+1]]:5: warning: {{.*}} negative count
    call MPI_Bcast(x, s%n, MPI_REAL, 0, MPI_COMM_WORLD, e)
  end

  subroutine named_input()
    integer :: n, m
    namelist /given/ n
    n = -1
    m = -1
    read (*, given)
    call MPI_Bcast(x, n, MPI_REAL, 0, MPI_COMM_WORLD, e)
    ! CHECK: [[@LINE+1]]:5: warning: {{.*}} negative count
    call MPI_Bcast(x, m, MPI_REAL, 0, MPI_COMM_WORLD, e)
  end

  subroutine meet(given)
    integer, optional, value :: given
    integer :: comm
    comm = MPI_COMM_WORLD
    if (present(given)) comm = given
    call MPI_Barrier(comm, e)
  end

  subroutine absent_value()
    call meet()
  end
end

program unfinished
  use mpi
  ! CHECK: [[@LINE+1]]:3: warning: {{.*}} but the main program can return without
  call MPI_Init(ierr)
end
