! Rank 0 frees active nonblocking barrier requests; the blocking barrier before that does not complete them.
      PROGRAM GATED
      IMPLICIT NONE
      INCLUDE 'mpif.h'
      INTEGER NSTEPS
      PARAMETER (NSTEPS = 8)
      INTEGER GATES(NSTEPS), RANK, ISTEP, IERR
C
      CALL MPI_INIT(IERR)
      CALL MPI_COMM_RANK(MPI_COMM_WORLD, RANK, IERR)
C
      DO 10 ISTEP = 1, NSTEPS
         CALL MPI_IBARRIER(MPI_COMM_WORLD, GATES(ISTEP), IERR)
         IF (RANK .NE. 0)
     &      CALL MPI_WAIT(GATES(ISTEP), MPI_STATUS_IGNORE, IERR)
   10 CONTINUE
      CALL MPI_BARRIER(MPI_COMM_WORLD, IERR)
      IF (RANK .EQ. 0) THEN
         DO 20 ISTEP = 1, NSTEPS
            CALL MPI_REQUEST_FREE(GATES(ISTEP), IERR) ! finding: mpi-request-misuse
   20    CONTINUE
      END IF
C
      CALL MPI_FINALIZE(IERR)
      END
