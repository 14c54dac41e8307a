! Rank 0 runs ahead of the others, keeps one request per step and completes them all at the end.
program gated
  implicit none
  include 'mpif.h'
  integer, parameter :: steps = 8
  integer :: gates(steps), rank, step, ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)

  do step = 1, steps
    call MPI_Ibarrier(MPI_COMM_WORLD, gates(step), ierr)
    if (rank /= 0) call MPI_Wait(gates(step), MPI_STATUS_IGNORE, ierr)
  end do
  call MPI_Barrier(MPI_COMM_WORLD, ierr)
  if (rank == 0) then
    call MPI_Waitall(steps, gates, MPI_STATUSES_IGNORE, ierr)
  end if

  call MPI_Finalize(ierr)
end program gated
