! The first rank fills all the contiguous segments through its own pointer, and only a barrier precedes the loads of their owners.
program shared_parts
  use, intrinsic :: iso_c_binding, only: c_ptr, c_f_pointer
  use mpi
  implicit none
  integer :: node, win
  type(c_ptr) :: base
  integer(MPI_ADDRESS_KIND) :: bytes
  integer, pointer, volatile :: part(:)
  integer :: seat, seats, width, i, ierr

  call MPI_Init(ierr)
  call MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, node, ierr)
  call MPI_Comm_rank(node, seat, ierr)
  call MPI_Comm_size(node, seats, ierr)
  call MPI_Type_size(MPI_INTEGER, width, ierr)
  bytes = 4 * width
  call MPI_Win_allocate_shared(bytes, width, MPI_INFO_NULL, node, base, win, ierr)
  call c_f_pointer(base, part, [merge(4 * seats, 4, seat == 0)])

  part(1:4) = 0
  call MPI_Win_fence(0, win, ierr)
  if (seat == 0) then
    do i = 1, 4 * seats
      part(i) = i ! finding: mpi-rma-store-outside-epoch
    end do
  end if
  call MPI_Barrier(node, ierr) ! finding: mpi-rma-store-outside-epoch
  print *, part(1) ! finding: mpi-rma-store-outside-epoch

  call MPI_Win_free(win, ierr)
  call MPI_Comm_free(node, ierr)

  call MPI_Finalize(ierr)
end program shared_parts
