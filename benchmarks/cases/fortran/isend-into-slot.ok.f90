! Each send is started through a pointer to its array slot, and the array is waited on.
module posting
  use mpi
  implicit none
  integer, parameter :: parts = 4
contains
  subroutine post_parts(values, peer, slots, used)
    double precision, intent(in), asynchronous :: values(parts)
    integer, intent(in) :: peer
    integer, intent(inout) :: used
    integer, intent(inout), target :: slots(0:)
    integer, pointer :: slot
    integer :: part, ierr

    do part = 1, parts
      slot => slots(used)
      call MPI_Isend(values(part), 1, MPI_DOUBLE_PRECISION, peer, part, MPI_COMM_WORLD, slot, ierr)
      used = used + 1
    end do
  end subroutine post_parts
end module posting

program ring_parts
  use posting, only: parts, post_parts
  use mpi
  implicit none
  double precision, asynchronous :: outgoing(parts) = [1d0, 2d0, 3d0, 4d0]
  double precision :: incoming
  integer, allocatable :: slots(:)
  integer :: rank, nprocs, used, part, ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs, ierr)

  allocate(slots(parts))
  slots = 0
  used = 0
  call post_parts(outgoing, mod(rank + 1, nprocs), slots, used)
  do part = 1, parts
    call MPI_Recv(incoming, 1, MPI_DOUBLE_PRECISION, mod(rank + nprocs - 1, nprocs), part, &
                  MPI_COMM_WORLD, MPI_STATUS_IGNORE, ierr)
  end do
  call MPI_Waitall(used, slots, MPI_STATUSES_IGNORE, ierr)
  deallocate(slots)

  call MPI_Finalize(ierr)
end program ring_parts
