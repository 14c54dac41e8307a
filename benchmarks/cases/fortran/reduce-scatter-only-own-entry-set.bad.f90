! Each rank fills in only its own entry, so the arrays of counts differ between ranks.
program share_sums
  use mpi
  implicit none
  integer, allocatable :: shares(:), terms(:)
  integer :: sums(2), rank, nprocs, ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs, ierr)

  allocate(shares(0:nprocs - 1), terms(2 * nprocs))
  shares = 0
  shares(rank) = 2 ! finding: mpi-reduce-scatter-counts
  terms = 0
  call MPI_Reduce_scatter(terms, sums, shares, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, ierr) ! finding: mpi-reduce-scatter-counts
  deallocate(terms, shares)

  call MPI_Finalize(ierr)
end program share_sums
