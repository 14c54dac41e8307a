! The owner stores outside any epoch while other ranks put into its window, and never publishes the store that a neighbour later gets.
program arrivals
  use, intrinsic :: iso_c_binding, only: c_ptr, c_f_pointer
  use mpi_f08
  implicit none
  integer, parameter :: one = 1
  type(MPI_Win) :: cursor_win, roster_win
  type(c_ptr) :: base
  integer(MPI_ADDRESS_KIND) :: bytes, disp
  integer, pointer, asynchronous :: cursor, roster(:)
  integer, allocatable, asynchronous :: ticket(:)
  integer :: rank, nprocs, width, host
  integer :: next
  integer, asynchronous :: first

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, nprocs)

  call MPI_Type_size(MPI_INTEGER, width)
  bytes = width
  call MPI_Win_allocate(bytes, width, MPI_INFO_NULL, MPI_COMM_WORLD, base, cursor_win)
  call c_f_pointer(base, cursor)
  call MPI_Win_allocate(nprocs * bytes, width, MPI_INFO_NULL, MPI_COMM_WORLD, base, roster_win)
  call c_f_pointer(base, roster, [nprocs])
  call MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, cursor_win)
  cursor = 0
  call MPI_Win_unlock(rank, cursor_win)
  call MPI_Barrier(MPI_COMM_WORLD)

  allocate(ticket(0:nprocs - 1), source=0)
  do host = 0, nprocs - 1
    call MPI_Win_lock(MPI_LOCK_SHARED, host, 0, cursor_win)
    call MPI_Fetch_and_op(one, ticket(host), MPI_INTEGER, host, 0_MPI_ADDRESS_KIND, MPI_SUM, cursor_win)
    call MPI_Win_unlock(host, cursor_win)
    if (host == rank) then
      roster(ticket(host) + 1) = rank ! finding: mpi-rma-store-outside-epoch
    else
      disp = ticket(host)
      call MPI_Win_lock(MPI_LOCK_SHARED, host, 0, roster_win)
      call MPI_Put(rank, 1, MPI_INTEGER, host, disp, 1, MPI_INTEGER, roster_win)
      call MPI_Win_unlock(host, roster_win)
    end if
  end do
  call MPI_Barrier(MPI_COMM_WORLD)
  first = -1
  next = mod(rank + 1, nprocs)
  call MPI_Win_lock(MPI_LOCK_SHARED, next, 0, roster_win)
  call MPI_Get(first, 1, MPI_INTEGER, next, 0_MPI_ADDRESS_KIND, 1, MPI_INTEGER, roster_win)
  call MPI_Win_unlock(next, roster_win)
  print *, first, 'came first'
  call MPI_Win_free(roster_win)
  call MPI_Win_free(cursor_win)

  call MPI_Finalize()
end program arrivals
