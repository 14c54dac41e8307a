"""Decisions that depend on what only one rank knows."""

from pattern import Defect, Pattern

MISMATCH = "collective-mismatch"

DEADLINE = Pattern("deadline", {"a": "n", "b": "n"}, """
double start = MPI_Wtime();
int late = 0;
while (!late) {
  MPI_Allreduce($a, $b, n, $M, MPI_MAX, comm);
  late = MPI_Wtime() - start > 0.001 + 0.1 * rank;
  MPI_Bcast(&late, 1, MPI_INT, 0, comm);
}
MPI_Barrier(comm);
""", [
    Defect("own-clock", MISMATCH, "MPI_Bcast(&late, 1, MPI_INT, 0, comm);",
           "", hangs=True),
])

RESTART = Pattern("restart", {"a": "n", "b": "n"}, """
int failed = 0;
if (rank == 0)
  failed = remove("no such checkpoint");
MPI_Bcast(&failed, 1, MPI_INT, 0, comm);
if (failed)
  goto skip$tag;
MPI_Allreduce($a, $b, n, $M, MPI_SUM, comm);
skip$tag:
MPI_Barrier(comm);
""", [
    Defect("untold", MISMATCH, "MPI_Bcast(&failed, 1, MPI_INT, 0, comm);", "",
           hangs=True),
])

LOSSES = Pattern("losses", {"a": "n", "b": "n"}, """
int lost = rand() < 0 || rank == 1, total;
MPI_Allreduce(&lost, &total, 1, MPI_INT, MPI_SUM, comm);
if (rand() >= 0 && total > 0)
  MPI_Allreduce($a, $b, n, $M, MPI_SUM, comm);
MPI_Barrier(comm);
""", [
    Defect("own-count", MISMATCH, "total > 0", "lost > 0", hangs=True),
])

PATTERNS = [DEADLINE, RESTART, LOSSES]
