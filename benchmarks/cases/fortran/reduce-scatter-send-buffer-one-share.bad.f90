! The send buffer holds one share, but it must hold the sum of all counts.
program share_sums
  implicit none
  include 'mpif.h'
  integer, allocatable :: shares(:)
  double precision :: terms(4), sums(4)
  integer :: nprocs, ierr

  call MPI_Init(ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs, ierr)

  allocate(shares(nprocs))
  shares(:) = 4
  terms = [1d0, 2d0, 3d0, 4d0]
  call MPI_Reduce_scatter(terms, sums, shares, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, ierr) ! finding: mpi-reduce-scatter-counts|mpi-buffer-size
  deallocate(shares)

  call MPI_Finalize(ierr)
end program share_sums
