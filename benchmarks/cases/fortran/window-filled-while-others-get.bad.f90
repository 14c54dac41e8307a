! The window is filled outside any epoch, and nothing stops the neighbour from reading it before that has happened.
program neighbours
  use, intrinsic :: iso_c_binding, only: c_ptr, c_f_pointer
  use mpi
  implicit none
  integer :: win
  type(c_ptr) :: base
  integer(MPI_ADDRESS_KIND) :: bytes
  integer, pointer, asynchronous :: cells(:)
  integer, asynchronous :: fetched(4)
  integer :: rank, nprocs, next, width, ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs, ierr)

  next = mod(rank + 1, nprocs)
  call MPI_Type_size(MPI_INTEGER, width, ierr)
  bytes = 4 * width
  call MPI_Win_allocate(bytes, width, MPI_INFO_NULL, MPI_COMM_WORLD, base, win, ierr)
  call c_f_pointer(base, cells, [4])
  cells = rank + [0, 1, 2, 3] ! finding: mpi-rma-store-outside-epoch|mpi-rma-race

  call MPI_Win_lock(MPI_LOCK_EXCLUSIVE, next, 0, win, ierr)
  call MPI_Get(fetched, 4, MPI_INTEGER, next, 0_MPI_ADDRESS_KIND, 4, MPI_INTEGER, win, ierr) ! finding: mpi-rma-race
  call MPI_Win_unlock(next, win, ierr)
  print *, fetched(4)
  call MPI_Win_free(win, ierr)

  call MPI_Finalize(ierr)
end program neighbours
