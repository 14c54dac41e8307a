! A live handle is copied and completed through the copy, which becomes null and may be waited on again.
      PROGRAM RING
      IMPLICIT NONE
      INCLUDE 'mpif.h'
      INTEGER STATUS(MPI_STATUS_SIZE), ORIG, COPY
      INTEGER TOKEN, RANK, NPROCS, NEXT, PREV, ROUND, IERR
C
      CALL MPI_INIT(IERR)
      CALL MPI_COMM_RANK(MPI_COMM_WORLD, RANK, IERR)
      CALL MPI_COMM_SIZE(MPI_COMM_WORLD, NPROCS, IERR)
C
      NEXT = MOD(RANK + 1, NPROCS)
      PREV = MOD(RANK + NPROCS - 1, NPROCS)
      TOKEN = -1
      DO 10 ROUND = 0, 1
         CALL MPI_IRECV(TOKEN, 1, MPI_INTEGER, PREV, ROUND,
     &                  MPI_COMM_WORLD, ORIG, IERR)
         COPY = ORIG
         CALL MPI_SEND(RANK, 1, MPI_INTEGER, NEXT, ROUND,
     &                 MPI_COMM_WORLD, IERR)
         CALL MPI_WAIT(COPY, STATUS, IERR)
         CALL MPI_WAIT(COPY, STATUS, IERR)
         WRITE (*, *) TOKEN
   10 CONTINUE
C
      CALL MPI_FINALIZE(IERR)
      END
