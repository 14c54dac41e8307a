! Input that the root packs and the others unpack is the same everywhere.
! RUN: exits 1 mpi-tidy %s | FileCheck %s --implicit-check-not='{{warning|error}}:'
module input
  use mpi
  implicit none
  integer :: me, mode, forgotten, e
contains
  subroutine share(values)
    integer, intent(inout) :: values(:)
    call MPI_Bcast(values, size(values), MPI_INTEGER, 0, MPI_COMM_WORLD, e)
  end

  subroutine start()
    integer :: pack(4)
    call MPI_Comm_rank(MPI_COMM_WORLD, me, e)
    if (me == 0) read (*, *) mode, forgotten
    if (me == 0) pack(2) = mode
    call share(pack)
    if (me /= 0) mode = pack(2)
  end

  subroutine finish()
    if (mode == 3) call MPI_Barrier(MPI_COMM_WORLD, e)
    if (forgotten == 3) call MPI_Barrier(MPI_COMM_WORLD, e)
    ! CHECK: :[[@LINE-1]]:5: warning: ranks can take different branches
  end
end module
