! Every entry holds the caller's own share, which depends on its rank, so the ranks disagree on the counts.
program share_sums
  use, intrinsic :: iso_fortran_env, only: int64
  use mpi
  implicit none
  integer, allocatable :: shares(:)
  integer(int64), allocatable :: terms(:), sums(:)
  integer :: rank, nprocs, mine, ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs, ierr)

  mine = rank + 1
  allocate(shares(nprocs), terms(nprocs * nprocs), sums(mine))
  shares = mine ! finding: mpi-reduce-scatter-counts
  terms = 1
  sums = 0
  call MPI_Reduce_scatter(terms, sums, shares, MPI_INTEGER8, MPI_SUM, MPI_COMM_WORLD, ierr) ! finding: mpi-reduce-scatter-counts

  call MPI_Finalize(ierr)
end program share_sums
