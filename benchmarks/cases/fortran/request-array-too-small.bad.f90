! The array has one slot per rank, but a send and a receive are started for every rank.
program all_pairs
  use mpi
  implicit none
  integer, allocatable, asynchronous :: inbox(:)
  integer, allocatable :: slots(:)
  integer :: rank, nprocs, used, peer, ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs, ierr)

  allocate(inbox(0:nprocs - 1))
  allocate(slots(nprocs)) ! finding: mpi-request-array-bounds
  used = 0
  do peer = 0, nprocs - 1
    used = used + 1
    call MPI_Irecv(inbox(peer), 1, MPI_INTEGER, peer, 0, MPI_COMM_WORLD, slots(used), ierr) ! finding: mpi-request-array-bounds
    used = used + 1
    call MPI_Isend(rank, 1, MPI_INTEGER, peer, 0, MPI_COMM_WORLD, slots(used), ierr) ! finding: mpi-request-array-bounds
  end do
  call MPI_Waitall(used, slots, MPI_STATUSES_IGNORE, ierr) ! finding: mpi-request-array-bounds
  deallocate(slots, inbox)

  call MPI_Finalize(ierr)
end program all_pairs
