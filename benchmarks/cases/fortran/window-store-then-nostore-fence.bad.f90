! The fence asserts that the window was not written locally, but it was.
program neighbours
  use, intrinsic :: iso_c_binding, only: c_ptr, c_f_pointer
  use mpi_f08
  implicit none
  type(MPI_Win) :: win
  type(c_ptr) :: base
  integer(MPI_ADDRESS_KIND) :: bytes
  integer, pointer, asynchronous :: cells(:)
  integer, asynchronous :: fetched
  integer :: rank, nprocs, next, width

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs)

  next = mod(rank + 1, nprocs)
  call MPI_Type_size(MPI_INTEGER, width)
  bytes = width
  call MPI_Win_allocate(bytes, width, MPI_INFO_NULL, MPI_COMM_WORLD, base, win)
  call c_f_pointer(base, cells, [1])
  fetched = 0
  call MPI_Win_fence(0, win)
  cells(1) = rank ! finding: mpi-rma-store-outside-epoch|mpi-rma-epoch
  call MPI_Win_fence(assert=MPI_MODE_NOSTORE, win=win) ! finding: mpi-rma-store-outside-epoch|mpi-rma-epoch
  call MPI_Get(fetched, 1, MPI_INTEGER, next, 0_MPI_ADDRESS_KIND, 1, MPI_INTEGER, win)
  call MPI_Win_fence(0, win)
  print *, fetched
  call MPI_Win_free(win)

  call MPI_Finalize()
end program neighbours
