! The owner updates its window before the first fence and between communication phases, and each next fence publishes the stores.
program neighbours
  use, intrinsic :: iso_c_binding, only: c_ptr, c_f_pointer
  implicit none
  include 'mpif.h'
  integer :: win
  type(c_ptr) :: base
  integer(MPI_ADDRESS_KIND) :: bytes
  integer, pointer, asynchronous :: cells(:)
  integer :: rank, nprocs, next, width, step, ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs, ierr)

  next = mod(rank + 1, nprocs)
  call MPI_Type_size(MPI_INTEGER, width, ierr)
  bytes = 2 * width
  call MPI_Win_allocate(bytes, width, MPI_INFO_NULL, MPI_COMM_WORLD, base, win, ierr)
  call c_f_pointer(base, cells, [2])
  cells(1) = rank
  cells(2) = 0
  do step = 1, 3
    call MPI_Win_fence(MPI_MODE_NOPRECEDE, win, ierr)
    call MPI_Put(cells(1), 1, MPI_INTEGER, next, 1_MPI_ADDRESS_KIND, 1, MPI_INTEGER, win, ierr)
    call MPI_Win_fence(ior(MPI_MODE_NOSTORE, MPI_MODE_NOSUCCEED), win, ierr)
    cells(1) = cells(1) + cells(2)
  end do
  call MPI_Win_free(win, ierr)

  call MPI_Finalize(ierr)
end program neighbours
