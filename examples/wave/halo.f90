! The halo exchange of a wave solver, with two typical defects.
module halo
  use mpi
  implicit none
contains
  subroutine exchange(u, n, left, right)
    integer, intent(in) :: n, left, right
    real(8), intent(inout) :: u(0:n + 1)
    integer :: requests(2), ierror

    call MPI_Irecv(u(0), 1, MPI_DOUBLE_PRECISION, left, 0, MPI_COMM_WORLD, requests(1), ierror)
    call MPI_Isend(u(n), 1, MPI_REAL, right, 0, MPI_COMM_WORLD, requests(2), ierror)
    u(1) = (u(0) + u(2)) / 2
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, ierror)
  end subroutine
end module
