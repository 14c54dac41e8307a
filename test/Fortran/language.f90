! RUN: exits 1 mpi-tidy %s | FileCheck %s --implicit-check-not='{{warning|error}}:'
module halos
  use mpi
  implicit none
  type halo
    integer :: requests(2)
    real, allocatable :: edge(:)
  end type
contains
  subroutine start(h)
    type(halo), intent(inout) :: h
    integer :: e
    call MPI_Irecv(h%edge, 4, MPI_REAL, 0, 0, MPI_COMM_WORLD, h%requests(2), e)
  end

  subroutine finish(requests)
    integer :: requests(:), e
    call MPI_Waitall(size(requests), requests, MPI_STATUSES_IGNORE, e)
  end

  real function early(h)
    type(halo) :: h
    allocate (h%edge(-1:2))
    call start(h)
    ! CHECK: [[@LINE+1]]:5: warning: 'h%edge' is read while 'MPI_Irecv'
    early = h%edge(-1)
  end

  real function in_time()
    type(halo) :: h
    allocate (h%edge(-1:2))
    h%requests = MPI_REQUEST_NULL
    call start(h)
    call finish(h%requests)
    in_time = h%edge(-1)
  end
end

subroutine column_major()
  use mpi
  integer :: a(3, 0:1), e
  call MPI_Send(a(1, 1), 3, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, e)
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Send' reads past the end
  call MPI_Send(a(2, 1), 3, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, e)
end

subroutine lives(mode)
  use mpi
  integer :: automatic, initialized = 0, saved, shared, e
  save saved
  common /pending/ shared
    call MPI_Ibarrier(MPI_COMM_WORLD, initialized, e)
  call MPI_Ibarrier(MPI_COMM_WORLD, saved, e)
  call MPI_Ibarrier(MPI_COMM_WORLD, shared, e)
  ! CHECK: [[@LINE+1]]:3: warning: the collective that 'MPI_Ibarrier' starts in 'automatic' is never
  call MPI_Ibarrier(MPI_COMM_WORLD, automatic, e)
  if (mode > 0) then
    call MPI_Wait(initialized, MPI_STATUS_IGNORE, e)
    call MPI_Wait(saved, MPI_STATUS_IGNORE, e)
  end if
end

subroutine control(mode)
  use mpi
  integer :: kept, lost, e
  call MPI_Ibarrier(MPI_COMM_WORLD, kept, e)
  select case (mode)
  case (:0)
    stop
  case (1, 2)
    goto 10
  end select
  ! CHECK: [[@LINE+1]]:3: warning: the collective that 'MPI_Ibarrier' starts in 'lost' is never
  call MPI_Ibarrier(MPI_COMM_WORLD, lost, e)
10 call complete
contains
  subroutine complete
    call MPI_Wait(kept, MPI_STATUS_IGNORE, e)
  end
end

subroutine pipeline(stages)
  use mpi
  integer :: stages, stage, r, e
  do stage = 1, stages
    if (stage /= 1) call MPI_Wait(r, MPI_STATUS_IGNORE, e)
    call work()
    if (stage /= stages) call MPI_Ibarrier(MPI_COMM_WORLD, r, e)
  end do
end
