! The memory is written before the window exists and read after the window has been freed.
program neighbours
  use, intrinsic :: iso_c_binding, only: c_ptr, c_f_pointer
  implicit none
  include 'mpif.h'
  integer :: win
  type(c_ptr) :: base
  integer(MPI_ADDRESS_KIND) :: bytes
  integer, pointer, asynchronous :: cells(:)
  integer :: rank, nprocs, next, width, ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs, ierr)

  next = mod(rank + 1, nprocs)
  call MPI_Type_size(MPI_INTEGER, width, ierr)
  bytes = width
  call MPI_Alloc_mem(bytes, MPI_INFO_NULL, base, ierr)
  call c_f_pointer(base, cells, [1])
  cells(1) = 100
  call MPI_Win_create(cells, bytes, width, MPI_INFO_NULL, MPI_COMM_WORLD, win, ierr)
  call MPI_Win_lock(MPI_LOCK_SHARED, next, 0, win, ierr)
  call MPI_Accumulate(rank, 1, MPI_INTEGER, next, 0_MPI_ADDRESS_KIND, 1, MPI_INTEGER, MPI_SUM, win, ierr)
  call MPI_Win_unlock(next, win, ierr)
  call MPI_Win_free(win, ierr)
  print *, cells(1)
  call MPI_Free_mem(cells, ierr)

  call MPI_Finalize(ierr)
end program neighbours
