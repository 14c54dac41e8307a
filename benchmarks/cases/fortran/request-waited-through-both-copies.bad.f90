! The request is completed through a copy, and the original handle, now dangling, is waited on as well.
program ring
  use mpi_f08
  implicit none
  integer, asynchronous :: token
  integer :: rank, nprocs, next, prev, round, ierr

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs)

  next = mod(rank + 1, nprocs)
  prev = mod(rank + nprocs - 1, nprocs)
  token = -1
  do round = 0, 1
    block
      type(MPI_Request) :: original, copy
      call MPI_Irecv(token, 1, MPI_INTEGER, source=prev, tag=round, request=original, comm=MPI_COMM_WORLD)
      copy = original
      call MPI_Send(rank, 1, MPI_INTEGER, next, round, MPI_COMM_WORLD, ierr)
      call MPI_Wait(copy, MPI_STATUS_IGNORE, ierror=ierr)
      call MPI_Wait(status=MPI_STATUS_IGNORE, request=original) ! finding: mpi-request-stale-copy
      print *, token
    end block
  end do

  call MPI_Finalize()
end program ring
