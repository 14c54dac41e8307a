! Arguments by keyword, in any order. The fault goes away with FIXED.
! RUN: exits 1 mpi-tidy %s -- | FileCheck %s --implicit-check-not='{{warning|error}}:'
! RUN: mpi-tidy %s -- -DFIXED
subroutine write_once(x)
  use mpi_f08
  integer :: x
  type(MPI_File) :: fh
#ifdef FIXED
  integer, parameter :: mode = MPI_MODE_WRONLY
#else
  integer, parameter :: mode = MPI_MODE_RDONLY
#endif
  call MPI_File_open(fh=fh, amode=mode, filename='out', info=MPI_INFO_NULL, comm=MPI_COMM_WORLD)
  call MPI_File_write(fh, x, 1, MPI_INTEGER, MPI_STATUS_IGNORE)
  ! CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [mpi-file-access]
  call MPI_File_close(fh)
end subroutine

subroutine mark(st)
  use mpi_f08
  type(MPI_Status) :: st
  call MPI_Status_set_cancelled(flag=.true., status=st)
end subroutine

subroutine send_parts(x, req)
  use mpi
  integer :: x(8), req, e
  integer(kind=MPI_COUNT_KIND), parameter :: n = 4
  call MPI_Psend_init(x, 2, n, MPI_INTEGER, 1, 0, MPI_COMM_WORLD, MPI_INFO_NULL, req, e)
end subroutine
