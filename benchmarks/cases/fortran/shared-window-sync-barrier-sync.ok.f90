! The writer calls MPI_Win_sync before the barrier and the readers call it afterwards.
program shared_table
  use, intrinsic :: iso_c_binding, only: c_ptr, c_f_pointer
  use mpi
  implicit none
  integer :: node, win
  type(c_ptr) :: base
  integer(MPI_ADDRESS_KIND) :: bytes
  integer, pointer, volatile :: table(:)
  integer :: seat, seats, width, i, ierr

  call MPI_Init(ierr)
  call MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, node, ierr)
  call MPI_Comm_rank(node, seat, ierr)
  call MPI_Comm_size(node, seats, ierr)
  call MPI_Type_size(MPI_INTEGER, width, ierr)
  bytes = 0
  if (seat == 0) bytes = int(seats, MPI_ADDRESS_KIND) * width
  call MPI_Win_allocate_shared(bytes, width, MPI_INFO_NULL, node, base, win, ierr)
  call MPI_Win_shared_query(win, 0, bytes, width, base, ierr)
  call c_f_pointer(base, table, [seats])

  call MPI_Win_lock_all(MPI_MODE_NOCHECK, win, ierr)
  if (seat == 0) table = [(10 * i, i = 1, seats)]
  call MPI_Win_sync(win, ierr)
  call MPI_Barrier(node, ierr)
  call MPI_Win_sync(win, ierr)
  print *, table(seat + 1)
  call MPI_Win_unlock_all(win, ierr)

  call MPI_Win_free(win, ierr)
  call MPI_Comm_free(node, ierr)

  call MPI_Finalize(ierr)
end program shared_table
