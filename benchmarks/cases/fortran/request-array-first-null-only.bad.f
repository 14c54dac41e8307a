! Only the first handle is made null; the second is zero, which is no valid request, on ranks that skip the send.
      PROGRAM CHAIN
      IMPLICIT NONE
      INCLUDE 'mpif.h'
      INTEGER PAIR(2), TOKEN, RANK, NPROCS, IERR
C
      CALL MPI_INIT(IERR)
      CALL MPI_COMM_RANK(MPI_COMM_WORLD, RANK, IERR)
      CALL MPI_COMM_SIZE(MPI_COMM_WORLD, NPROCS, IERR)
C
      TOKEN = 0
      PAIR(1) = MPI_REQUEST_NULL
      PAIR(2) = 0 ! finding: mpi-request-uninitialized
      IF (RANK .GT. 0) CALL MPI_IRECV(TOKEN, 1, MPI_INTEGER,
     &   RANK - 1, 0, MPI_COMM_WORLD, PAIR(1), IERR)
      IF (RANK + 1 .LT. NPROCS) CALL MPI_ISEND(RANK, 1, MPI_INTEGER,
     &   RANK + 1, 0, MPI_COMM_WORLD, PAIR(2), IERR)
      CALL MPI_WAITALL(2, PAIR, MPI_STATUSES_IGNORE, IERR) ! finding: mpi-request-uninitialized
      WRITE (*, *) TOKEN
C
      CALL MPI_FINALIZE(IERR)
      END
