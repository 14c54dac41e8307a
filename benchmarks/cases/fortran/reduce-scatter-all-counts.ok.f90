! Every rank passes the same array with one count per rank, and the buffers fit it.
program share_sums
  implicit none
  include 'mpif.h'
  integer, allocatable :: shares(:)
  double precision, allocatable :: terms(:), sums(:)
  integer :: rank, nprocs, peer, total, mine, ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs, ierr)

  allocate(shares(0:nprocs - 1))
  total = 0
  do peer = 0, nprocs - 1
    shares(peer) = merge(3, 6, peer == nprocs - 1)
    total = total + shares(peer)
  end do
  mine = shares(rank)
  allocate(terms(total), sums(mine))
  terms = 0
  call MPI_Reduce_scatter(terms, sums, shares, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, ierr)
  deallocate(sums, terms, shares)

  call MPI_Finalize(ierr)
end program share_sums
