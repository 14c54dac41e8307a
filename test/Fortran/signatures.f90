! The argument lists that no compiler checks without an interface.
! RUN: exits 1 mpi-tidy %s | FileCheck %s --implicit-check-not='{{warning|error}}:'
subroutine counts(x, peer)
  implicit none
  include 'mpif.h'
  integer :: x(4), peer, ierr, status(MPI_STATUS_SIZE)
  call MPI_Recv(x, 4, MPI_INTEGER, peer, 0, MPI_COMM_WORLD, status, ierr)
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Recv' is called without 'status'
  call MPI_Recv(x, 4, MPI_INTEGER, peer, 0, MPI_COMM_WORLD, ierr)
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Recv' is called without 'ierror'
  call MPI_Recv(x, 4, MPI_INTEGER, peer, 0, MPI_COMM_WORLD, status)
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Send' is given 8 arguments, but takes 7
  call MPI_Send(x, 4, MPI_INTEGER, peer, 0, MPI_COMM_WORLD, status, ierr)
end

subroutine types(x, file, extents, wraps, grid)
  implicit none
  include 'mpif.h'
  integer :: x(4), file, extents(2), grid, ierr
  logical :: wraps(2)
  call MPI_Cart_create(MPI_COMM_WORLD, 2, extents, wraps, .true., grid, ierr)
  ! CHECK: [[@LINE+1]]:3: warning: 'MPI_Cart_map' is given 'x', an integer(4), where it takes a logical
  call MPI_Cart_map(MPI_COMM_WORLD, 2, extents, x, x(1), ierr)
  call MPI_File_seek(file, 0_MPI_OFFSET_KIND, MPI_SEEK_SET, ierr)
  ! CHECK: [[@LINE+1]]:3: warning: {{.*}} '0', an integer(4), where it takes an integer of MPI_OFFSET_KIND
  call MPI_File_seek(file, 0, MPI_SEEK_SET, ierr)
  ! CHECK: [[@LINE+1]]:3: warning: {{.*}} 'extents', an array, where it takes one integer
  call MPI_Send(x, extents, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, ierr)
  ! CHECK: [[@LINE+1]]:3: warning: {{.*}} a real(4), where it takes a default integer
  call MPI_Send(x, 4., MPI_INTEGER, 0, 0, MPI_COMM_WORLD, ierr)
end

subroutine names()
  include 'mpif.h'
  ! CHECK: [[@LINE+1]]:3: warning: {{.*}} 'mpi_comm_wrold', which is not declared; did you mean MPI_COMM_WORLD?
  call MPI_Barrier(MPI_COMM_WROLD, ierr)
  call MPI_Comm_dup(MPI_COMM_WORLD, mpi_comm_work, ierr)
  call MPI_Barrier(mpi_comm_work, ierr)
  call MPI_Comm_free(mpi_comm_work, ierr)
end
