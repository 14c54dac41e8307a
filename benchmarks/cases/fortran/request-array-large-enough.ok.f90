! The array has two slots per rank, one for the send and one for the receive.
program all_pairs
  use mpi_f08
  implicit none
  integer, allocatable, asynchronous :: inbox(:)
  type(MPI_Request), allocatable :: slots(:)
  integer :: rank, nprocs, used, peer

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs)

  allocate(inbox(0:nprocs - 1))
  allocate(slots(2 * nprocs))
  used = 0
  do peer = 0, nprocs - 1
    used = used + 1
    call MPI_Irecv(inbox(peer), 1, MPI_INTEGER, peer, 0, MPI_COMM_WORLD, slots(used))
    used = used + 1
    call MPI_Isend(rank, 1, MPI_INTEGER, peer, 0, MPI_COMM_WORLD, slots(used))
  end do
  call MPI_Waitall(used, slots, MPI_STATUSES_IGNORE)
  deallocate(slots, inbox)

  call MPI_Finalize()
end program all_pairs
