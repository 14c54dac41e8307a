! Rank 0 starts a nonblocking barrier in every step and never completes its request.
program gated
  use mpi_f08
  implicit none
  integer :: rank, step

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)

  do step = 1, 10
    if (rank == 0) then
      print *, 'step', step, 'prepared'
      block
        type(MPI_Request) :: unused
        call MPI_Ibarrier(MPI_COMM_WORLD, unused) ! finding: mpi-request-discarded
      end block ! finding: mpi-request-discarded
    else
      block
        type(MPI_Request) :: gate
        call MPI_Ibarrier(MPI_COMM_WORLD, gate)
        call MPI_Wait(gate, MPI_STATUS_IGNORE)
      end block
    end if
  end do

  call MPI_Finalize()
end program gated
