! Under lock_all the owner writes a slot that no put touches and synchronizes before reading, which the unified memory model allows.
program arrivals
  use, intrinsic :: iso_c_binding, only: c_ptr, c_f_pointer
  use mpi
  implicit none
  integer, parameter :: one = 1
  integer :: cursor_win, roster_win
  type(c_ptr) :: base
  integer(MPI_ADDRESS_KIND) :: bytes, disp
  integer, pointer, asynchronous :: cursor, roster(:)
  integer, allocatable, asynchronous :: ticket(:)
  integer :: rank, nprocs, width, host, ierr

  call MPI_Init(ierr)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierr)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs, ierr)

  call MPI_Type_size(MPI_INTEGER, width, ierr)
  bytes = width
  call MPI_Win_allocate(bytes, width, MPI_INFO_NULL, MPI_COMM_WORLD, base, cursor_win, ierr)
  call c_f_pointer(base, cursor)
  call MPI_Win_allocate(nprocs * bytes, width, MPI_INFO_NULL, MPI_COMM_WORLD, base, roster_win, ierr)
  call c_f_pointer(base, roster, [nprocs])
  call MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, cursor_win, ierr)
  cursor = 0
  call MPI_Win_unlock(rank, cursor_win, ierr)
  call MPI_Barrier(MPI_COMM_WORLD, ierr)

  allocate(ticket(0:nprocs - 1), source=0)
  call MPI_Win_lock_all(0, cursor_win, ierr)
  call MPI_Win_lock_all(0, roster_win, ierr)
  do host = 0, nprocs - 1
    call MPI_Fetch_and_op(one, ticket(host), MPI_INTEGER, host, 0_MPI_ADDRESS_KIND, MPI_SUM, cursor_win, ierr)
    call MPI_Win_flush_local(host, cursor_win, ierr)
    if (host == rank) then
      roster(ticket(host) + 1) = rank
    else
      disp = ticket(host)
      call MPI_Put(rank, 1, MPI_INTEGER, host, disp, 1, MPI_INTEGER, roster_win, ierr)
    end if
  end do
  call MPI_Win_flush_all(roster_win, ierr)
  call MPI_Win_sync(roster_win, ierr)
  call MPI_Barrier(MPI_COMM_WORLD, ierr)
  call MPI_Win_sync(roster_win, ierr)
  print *, roster(1), 'came first'
  call MPI_Win_unlock_all(roster_win, ierr)
  call MPI_Win_unlock_all(cursor_win, ierr)
  call MPI_Win_free(roster_win, ierr)
  call MPI_Win_free(cursor_win, ierr)

  call MPI_Finalize(ierr)
end program arrivals
