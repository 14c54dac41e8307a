! RUN: exits 1 mpi-tidy %s | FileCheck %s --implicit-check-not='{{warning|error}}:'

subroutine row(a)
  use mpi
  integer :: a(4, 4), r, e
  ! CHECK: [[@LINE+1]]:3: warning: the temporary that holds 'a(1, :)' is destroyed
  call MPI_Isend(a(1, :), 4, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, r, e)
  call MPI_Wait(r, MPI_STATUS_IGNORE, e)
end

subroutine column(a)
  use mpi
  integer :: a(4, 4), r, e
  call MPI_Isend(a(:, 2), 4, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, r, e)
  call MPI_Wait(r, MPI_STATUS_IGNORE, e)
  call MPI_Send(a(1, :), 4, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, e)
end

subroutine row_2008(a)
  use mpi_f08
  integer, asynchronous :: a(4, 4)
  type(MPI_Request) :: r
  call MPI_Isend(a(1, :), 4, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, r)
  call MPI_Wait(status=MPI_STATUS_IGNORE, request=r)
end

subroutine expression(n)
  include 'mpif.h'
  integer :: r, e
  call MPI_Isend(7, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, r, e)
  call MPI_Wait(r, MPI_STATUS_IGNORE, e)
  ! CHECK: [[@LINE+1]]:3: warning: the temporary that holds {{.*}} is destroyed
  call MPI_Isend(n + 1, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, r, e)
  call MPI_Wait(r, MPI_STATUS_IGNORE, e)
end

subroutine arguments(x)
  include 'mpif.h'
  integer :: e, scalar, status(MPI_STATUS_SIZE), narrow
  integer(MPI_ADDRESS_KIND) :: wide
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Barrier' is called without 'ierror'
  call MPI_Barrier(MPI_COMM_WORLD)
  call MPI_Barrier(MPI_COMM_WORLD) ! NOLINT(mpi-invalid-argument)
  call MPI_Barrier(MPI_COMM_WORLD, e)
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Recv' is given 'scalar', a scalar, for a status
  call MPI_Recv(x, 1, MPI_REAL, 0, 0, MPI_COMM_WORLD, scalar, e)
  call MPI_Recv(x, 1, MPI_REAL, 0, 0, MPI_COMM_WORLD, status, e)
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Get_address' is given 'narrow', an integer(4), where
  call MPI_Get_address(x, narrow, e)
  call MPI_Get_address(x, wide, e)
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Send' is given MPI_DOUBLE_PRECISION for 'x', which holds 'real(4)'
  call MPI_Send(x, 1, MPI_DOUBLE_PRECISION, 0, 0, MPI_COMM_WORLD, e)
end

subroutine index_from_one(total)
  use mpi
  integer :: a(0:0), r(1), i, e, total
  call MPI_Irecv(a, 1, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, r(1), e)
  call MPI_Waitany(1, r, i, MPI_STATUS_IGNORE, e)
  call MPI_Wait(r(i), MPI_STATUS_IGNORE, e)
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Wait' is given 'r(i{{ ?\+ ?}}1)', which lies outside
  call MPI_Wait(r(i + 1), MPI_STATUS_IGNORE, e)
end

subroutine counts_from_one(x, y)
  use mpi
  integer :: counts(2), displs(2), e
  counts = 1
  displs = [0, 1]
  call MPI_Allgatherv(x, 1, MPI_REAL, y, counts, displs, MPI_REAL, MPI_COMM_WORLD, e)
  counts(1) = -1
  ! CHECK: [[@LINE+1]]:3: warning: {{.*}} a negative count in element 1 of 'counts'
  call MPI_Alltoallv(x, counts, displs, MPI_REAL, y, counts, displs, MPI_REAL, MPI_COMM_WORLD, e)
end
