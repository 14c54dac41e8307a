"""Shows one body to each of the two drivers, so that they can be compared.

The body concerns one process, and is faulty or not by the value of `k`.
"""

import random
from dataclasses import dataclass
from string import Template

from programs import TYPES, block

# The check, how far `k` may exceed $n without a fault, and the body.
BODIES = [
    ("buffer-size", 0, """
MPI_Sendrecv(a, k, $M, rank, 0, wide, k, $M, rank, 0, comm, &status);
"""),
    ("invalid-argument", 0, """
MPI_Sendrecv(a, $n - k, $M, rank, 0, wide, $n, $M, rank, 0, comm, &status);
"""),
    ("invalid-argument", -1, """
MPI_Request req;
MPI_Irecv(a, 1, $M, k < $n ? rank : size, 0, comm, &req);
MPI_Send(wide, 1, $M, rank, 0, comm);
MPI_Wait(&req, &status);
"""),
    ("request-array-bounds", 0, """
MPI_Request reqs[$n];
for (int i = 0; i < $n; ++i)
  reqs[i] = MPI_REQUEST_NULL;
MPI_Waitall(k, reqs, MPI_STATUSES_IGNORE);
"""),
    ("request-uninitialized", 0, """
MPI_Request reqs[$n + 1];
for (int i = 0; i < $n; ++i)
  reqs[i] = MPI_REQUEST_NULL;
MPI_Wait(&reqs[k - 1], &status);
"""),
    ("buffer-in-flight", 0, """
MPI_Request req;
MPI_Irecv(&wide[$n], 1, $M, rank, 0, comm, &req);
MPI_Send(a, 1, $M, rank, 0, comm);
wide[k - 1] = 1;
MPI_Wait(&req, &status);
"""),
    ("request-discarded", 0, """
MPI_Request reqs[2] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
MPI_Irecv(wide, 1, $M, rank, 0, comm, &reqs[1]);
MPI_Isend(a, 1, $M, rank, 0, comm, &reqs[k - $n]);
MPI_Waitall(2, reqs, MPI_STATUSES_IGNORE);
"""),
    ("handle-lifetime", 0, """
MPI_Datatype types[2];
MPI_Type_contiguous(2, $M, &types[0]);
MPI_Type_contiguous(2, $M, &types[1]);
MPI_Type_commit(&types[0]);
MPI_Sendrecv(a, 1, types[k - $n], rank, 0, wide, 2, $M, rank, 0, comm,
             &status);
MPI_Type_free(&types[0]);
MPI_Type_free(&types[1]);
"""),
    ("request-misuse", 0, """
MPI_Request reqs[2];
MPI_Recv_init(wide, 1, $M, rank, 0, comm, &reqs[1]);
MPI_Send_init(a, 1, $M, rank, 0, comm, &reqs[0]);
MPI_Start(&reqs[1]);
MPI_Start(&reqs[k - $n]);
MPI_Waitall(2, reqs, MPI_STATUSES_IGNORE);
MPI_Request_free(&reqs[0]);
MPI_Request_free(&reqs[1]);
"""),
    ("buffer-type", 0, """
MPI_Datatype types[2] = {$M, MPI_SHORT};
MPI_Sendrecv_replace(a, 1, types[k - $n], rank, 0, rank, 0, comm, &status);
"""),
]


@dataclass(frozen=True)
class Case:
    """One body on the same lines of three files."""

    name: str
    # None if the body is correct.
    check: str | None
    # Neither main nor a function that asks for its rank, so ranks are not run.
    dataflow: str
    # In main, with a value that only a broadcast delivers.
    ranks: str
    # Both at once: silence here shows that the ranks found what is in main.
    neither: str


def present(body: str, k: int, is_main: bool, is_sent: bool) -> str:
    lines = [
        "MPI_Init(0, 0);" if is_main else "",
        "MPI_Comm comm = MPI_COMM_WORLD;",
        "MPI_Status status;",
        "int rank, size;",
        "ask(comm, &rank);",
        "MPI_Comm_size(comm, &size);",
        f"int k = rank == 0 ? {k} : 0;" if is_sent else f"int k = {k};",
        "MPI_Bcast(&k, 1, MPI_INT, 0, comm);" if is_sent else "",
        body,
        "MPI_Finalize();" if is_main else "",
        "return 0;\n",
    ]
    head = "int main(void)" if is_main else "int work(void)"
    ask = "void ask(MPI_Comm comm, int *rank) { MPI_Comm_rank(comm, rank); }"
    return f"#include <mpi.h>\n{ask}\n" + block(head, "\n".join(lines))


def generate(seed: int, count: int, size: int) -> list[Case]:
    """Takes the bodies in turn, each with its defect and then without."""
    choices = random.Random(seed)
    cases = []
    for index in range(count):
        check, margin, text = BODIES[index // 2 % len(BODIES)]
        is_faulty = index % 2 == 0
        n = choices.randint(2, 6)
        element, datatype = choices.choice(TYPES)
        body = Template(block(
            f"if (rank == {choices.randrange(1, size)})",
            "$T a[$n] = {0}, wide[16] = {0};" + text,
        )).substitute(T=element, M=datatype, n=n)
        k = n + margin + is_faulty
        cases.append(Case(
            f"{index:03}-{check}", check if is_faulty else None,
            dataflow=present(body, k, is_main=False, is_sent=False),
            ranks=present(body, k, is_main=True, is_sent=True),
            neither=present(body, k, is_main=False, is_sent=True)))
    return cases
