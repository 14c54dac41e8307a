! The shares depend on the rank, but an allgather gives every rank the same complete array.
program share_sums
  use, intrinsic :: iso_fortran_env, only: int64
  use mpi_f08
  implicit none
  integer, allocatable :: shares(:)
  integer(int64), allocatable :: terms(:), sums(:)
  integer :: rank, nprocs, mine

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs)

  mine = rank + 1
  allocate(shares(nprocs), source=0)
  call MPI_Allgather(mine, 1, MPI_INTEGER, shares, 1, MPI_INTEGER, MPI_COMM_WORLD)
  allocate(terms(sum(shares)), source=1_int64)
  allocate(sums(mine), source=0_int64)
  call MPI_Reduce_scatter(terms, sums, recvcounts=shares, datatype=MPI_INTEGER8, op=MPI_SUM, comm=MPI_COMM_WORLD)

  call MPI_Finalize()
end program share_sums
