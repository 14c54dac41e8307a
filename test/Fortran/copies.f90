! What is a copy and what is the original, and which type a value has.
! RUN: exits 1 mpi-tidy %s | FileCheck %s --implicit-check-not='{{warning|error}}:'
! RUN: exits 1 mpi-tidy %s -- -fno-automatic | not grep "'on_stack'"
! RUN: exits 1 mpi-tidy %s -- -freal-4-real-8 | not grep "'single'"
module copies
  use mpi
  implicit none
  type owner
    real, allocatable :: a(:)
  end type
  type group
    integer :: comm
  end type
  interface assignment(=)
    module procedure duplicate
  end interface
  real, target :: field(4)
  integer :: e
contains
  subroutine deep_copy()
    type(owner) :: x, y
    integer :: r
    allocate (x%a(4))
    y = x
    call MPI_Ibcast(y%a, 4, MPI_REAL, 0, MPI_COMM_WORLD, r, e)
    x%a(1) = 2
    ! CHECK: [[@LINE+1]]:5: warning: {{.*}} [mpi-buffer-in-flight]
    y%a = 2
    call MPI_Wait(r, MPI_STATUS_IGNORE, e)
  end

  subroutine duplicate(to, from)
    type(group), intent(out) :: to
    type(group), intent(in) :: from
    call MPI_Comm_dup(from%comm, to%comm, e)
  end

  subroutine defined_assignment()
    type(group) :: x, y
    call MPI_Comm_dup(MPI_COMM_WORLD, x%comm, e)
    y = x
    call MPI_Comm_free(x%comm, e)
    call MPI_Comm_free(y%comm, e)
  end

  subroutine plain_assignment()
    type(group) :: x, y
    call MPI_Comm_dup(MPI_COMM_WORLD, x%comm, e)
    y%comm = x%comm
    call MPI_Comm_free(x%comm, e)
    ! CHECK: [[@LINE+1]]:5: warning: {{.*}} [mpi-handle-lifetime]
    call MPI_Comm_free(y%comm, e)
  end

  subroutine change_copy(x)
    real, value :: x
    x = 2 * x
  end

  subroutine only_looked_at(mask)
    logical :: mask(4)
    real :: x(4)
    integer :: r
    call MPI_Isend(x, 1, MPI_REAL, 0, 0, MPI_COMM_WORLD, r, e)
    call change_copy(x(1))
    call MPI_Wait(r, MPI_STATUS_IGNORE, e)
    call MPI_Irecv(x, 1, MPI_REAL, 0, 0, MPI_COMM_WORLD, r, e)
    where (mask) x = 2 * x
    print *, is_contiguous(x), huge(x), transfer(1d0, x)
    ! CHECK: [[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [mpi-buffer-in-flight]
    print *, transfer(x, 1d0)
    call MPI_Wait(r, MPI_STATUS_IGNORE, e)
  end

  function original()
    real, pointer :: original(:)
    original => field
  end

  function copy()
    real :: copy(4)
    copy = field
  end

  subroutine results()
    integer :: r(2)
    call MPI_Isend(original(), 4, MPI_REAL, 0, 0, MPI_COMM_WORLD, r(1), e)
    ! CHECK: [[@LINE+1]]:5: warning: the temporary that holds 'copy()'
    call MPI_Isend(copy(), 4, MPI_REAL, 0, 0, MPI_COMM_WORLD, r(2), e)
    call MPI_Waitall(2, r, MPI_STATUSES_IGNORE, e)
  end

  subroutine types_of_values(z, k, single)
    complex(8) :: z
    integer :: k
    real :: single
    integer, parameter :: table(3) = [1, 2, 3]
    real, allocatable :: empty(:)
    allocate (empty(1:-1))
    call MPI_Send(empty, size(array=empty), MPI_REAL, 0, 0, MPI_COMM_WORLD, e)
    k = 2
    call MPI_Send(field, size(field(4:k)), MPI_REAL, 0, 0, MPI_COMM_WORLD, e)
    call MPI_Send(table(1), 3, MPI_INTEGER, 0, 0, MPI_COMM_WORLD, e)
    call MPI_Send(2 * z, 1, MPI_DOUBLE_COMPLEX, 0, 0, MPI_COMM_WORLD, e)
    call MPI_Send([real(8) :: k, k], 2, MPI_REAL8, 0, 0, MPI_COMM_WORLD, e)
    ! CHECK: [[@LINE+1]]:5: warning: {{.*}} 'single', {{.*}} [mpi-buffer-type]
    call MPI_Send(single, 1, MPI_REAL8, 0, 0, MPI_COMM_WORLD, e)
  end

  subroutine start(r)
    integer :: r
    real :: on_stack(4)
    call MPI_Ibcast(on_stack, 4, MPI_REAL, 0, MPI_COMM_WORLD, r, e)
    ! CHECK: [[@LINE+1]]:3: warning: 'on_stack' {{.*}} [mpi-buffer-in-flight]
  end
end

program saved_in_block
  use mpi
  integer :: r, e
  call MPI_Init(e)
  block
    real, save :: kept(2)
    call MPI_Ibcast(kept, 2, MPI_REAL, 0, MPI_COMM_WORLD, r, e)
  end block
  call MPI_Wait(r, MPI_STATUS_IGNORE, e)
  call MPI_Finalize(e)
end
