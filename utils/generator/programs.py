"""Composes patterns into whole programs, in varied C and C++ forms."""

import random
from dataclasses import dataclass
from string import Template
from textwrap import indent

import collectives
import divergence
import messages
import one_sided
from pattern import Defect, Pattern

PATTERNS = messages.PATTERNS + collectives.PATTERNS + one_sided.PATTERNS
DEFECTS = [(each, defect) for each in PATTERNS for defect in each.defects]
DIVERGENT = [(each, defect) for each in divergence.PATTERNS
             for defect in each.defects]

TYPES = [("int", "MPI_INT"), ("long", "MPI_LONG"), ("float", "MPI_FLOAT"),
         ("double", "MPI_DOUBLE")]
PLACE = """int rank, size;
MPI_Comm_rank(comm, &rank);
MPI_Comm_size(comm, &size);
"""


@dataclass(frozen=True)
class Pair:
    """A correct program, and its twin that differs by one defect."""

    name: str
    suffix: str
    correct: str
    twin: str
    defect: Defect


def block(head: str, body: str, tail: str = "") -> str:
    return f"{head} {{\n{indent(body, '  ')}}}{tail}\n".lstrip()


class Writer:
    """Writes one program. No choice depends on whether it has a defect."""

    def __init__(self, seed: str, is_cxx: bool) -> None:
        self.random = random.Random(seed)
        self.is_cxx = is_cxx
        self.definitions: list[str] = []

    def pick(self, common: list[str], cxx: list[str] | None = None) -> str:
        """In C++, the forms that C lacks are the likelier ones."""
        return self.random.choice(
            common + (3 * cxx if cxx and self.is_cxx else []))

    def length(self) -> str:
        n = self.random.randint(2, 6)
        return self.pick([
            f"const int n = {n};\n",
            f"int n = {n} + size % 2;\n",
            f"int n = rank == 0 ? {n} : 0;\n"
            "MPI_Bcast(&n, 1, MPI_INT, 0, comm);\n",
            f"int n = {n} - rank;\n"
            "MPI_Allreduce(MPI_IN_PLACE, &n, 1, MPI_INT, MPI_MAX, comm);\n",
        ])

    def buffer(self, name: str, length: str) -> tuple[str, str, str]:
        """Gives the definition, the address and the release."""
        fill = f"for (int i = 0; i < {length}; ++i)\n  {name}[i] = rank + i;\n"
        forms = ["malloc", "calloc"] + ([] if "size" in length else ["array"])
        form = self.pick(forms, ["vector", "new"])
        if form == "array":
            return f"$T {name}[16] = {{0}};\n", name, ""
        if form == "vector":
            address = self.pick([f"{name}.data()", f"&{name}[0]"])
            return f"std::vector<$T> {name}({length});\n", address, ""
        if form == "new":
            return (f"$T *{name} = new $T[{length}];\n{fill}", name,
                    f"delete[] {name};\n")
        if form == "calloc":
            text = f"$T *{name} = ($T *)calloc({length}, sizeof($T));\n"
        else:
            text = f"$T *{name} = ($T *)malloc(({length}) * sizeof($T));\n"
            text += fill
        return text, name, f"free({name});\n"

    def window(self) -> tuple[str, str]:
        """Gives what makes a window, and what releases its memory."""
        shape = "n * size * sizeof($T), sizeof($T), MPI_INFO_NULL, comm"
        if self.random.random() < 0.5:
            return (f"$T *mem;\nMPI_Win_allocate({shape}, &mem, &win);\n"
                    "for (int i = 0; i < n * size; ++i)\n  mem[i] = 0;", "")
        definition, address, release = self.buffer("mem", "n * size")
        return (f"{definition}MPI_Win_create({address}, {shape}, &win);",
                release)

    def repeat(self, text: str) -> str:
        loop = self.pick(["", "", "for (int step = 0; step < 2; ++step)",
                          "for (int step = steps; step > 0; --step)"])
        return block(loop, text) if loop else text

    def body(self, pattern: Pattern, defect: Defect | None, tag: int) -> str:
        element, datatype = self.random.choice(TYPES)
        words = {"T": element, "M": datatype, "tag": str(tag),
                 "root": self.pick(["0", "size - 1", "size / 2"]),
                 "send": self.pick(["MPI_Send", "MPI_Ssend"]),
                 "use": self.pick(['printf("%g\\n", (double)b[0]);',
                                   'if (b[0] < 0) puts("overflow");'])}
        before, after = self.length(), ""
        for name, length in pattern.buffers.items():
            definition, words[name], release = self.buffer(name, length)
            before += definition
            after += release
        window, release = self.window()
        text = Template(pattern.statements(defect).lstrip()).safe_substitute(
            window=window, release=release)
        return Template(before + self.repeat(text) + after).substitute(words)

    def call(self, name: str, body: str) -> str:
        """Gives statements that run the body on `comm`."""
        form = self.pick(["inline", "helper", "arguments", "struct"],
                         ["class", "lambda"])
        if form == "inline":
            return PLACE + body
        if form == "lambda":
            return PLACE + block("auto run = [&]()", body, ";") + "run();\n"
        if form == "helper":
            self.definitions.append(
                block(f"static void {name}(MPI_Comm comm)", PLACE + body))
            return f"{name}(comm);\n"
        if form == "arguments":
            self.definitions.append(block(
                f"static void {name}(int rank, int size, MPI_Comm comm)",
                body))
            return f"{PLACE}{name}(rank, size, comm);\n"
        members = "MPI_Comm comm;\nint rank, size;\n"
        if form == "struct":
            unpack = ("MPI_Comm comm = job->comm;\n"
                      "int rank = job->rank, size = job->size;\n")
            self.definitions += [
                block(f"struct {name}_job", members, ";"),
                block(f"static void {name}(const struct {name}_job *job)",
                      unpack + body)]
            return (f"{PLACE}struct {name}_job job = {{comm, rank, size}};\n"
                    f"{name}(&job);\n")
        name = name.title()
        constructor = block(f"explicit {name}(MPI_Comm on) : comm(on)",
                            PLACE.partition("\n")[2])
        self.definitions.append(block(
            f"class {name}",
            members + "public:\n" + constructor + block("void run()", body),
            ";"))
        return f"{name} phase(comm);\nphase.run();\n"

    def phase(self, pattern: Pattern, defect: Defect | None, at: int) -> str:
        me = "int me;\nMPI_Comm_rank(MPI_COMM_WORLD, &me);\n"
        split = me + "MPI_Comm_split(MPI_COMM_WORLD, {}, &comm);\n"
        makers = ["", "", "MPI_Comm_dup(MPI_COMM_WORLD, &comm);\n",
                  split.format("0, -me")]
        if pattern.suits_one_rank:
            makers += [split.format("me % 2, me"), split.format("me / 2, 0")]
        maker = self.pick(makers)
        text = self.call(f"{pattern.name}{at}",
                         self.body(pattern, defect, 10 * at))
        if maker:
            text = f"MPI_Comm comm;\n{maker}{text}MPI_Comm_free(&comm);\n"
        else:
            text = "MPI_Comm comm = MPI_COMM_WORLD;\n" + text
        return block("", text)

    def program(self, subject: Pattern, defect: Defect | None) -> str:
        others = self.random.choices(PATTERNS, k=self.random.randint(0, 3))
        phases: list[tuple[Pattern, Defect | None]]
        phases = [(other, None) for other in others]
        phases.insert(self.random.randint(0, len(others)), (subject, defect))
        main = "MPI_Init(&argc, &argv);\n"
        # Lets a real run tell a hang from a slow launch.
        main += 'puts("started");\nfflush(stdout);\n'
        main += self.pick(["steps = 3;\n",
                           "steps = argc > 1 ? atoi(argv[1]) : 2;\n"])
        for at, (pattern, its_defect) in enumerate(phases, 1):
            main += self.phase(pattern, its_defect, at)
        main += "MPI_Finalize();\nreturn 0;\n"
        headers = ["mpi.h", "stdio.h", "stdlib.h"] + ["vector"] * self.is_cxx
        return "\n".join([
            "".join(f"#include <{header}>\n" for header in headers),
            "static int steps;\n",
            *self.definitions,
            block("int main(int argc, char **argv)", main)])


def generate(seed: int, count: int, cxx_share: float,
             diverge: bool) -> list[Pair]:
    """Takes the defects in turn, so that a small batch has many kinds."""
    choices = random.Random(seed)
    defects = DIVERGENT if diverge else DEFECTS
    order = choices.sample(defects, len(defects))
    pairs = []
    for index in range(count):
        pattern, defect = order[index % len(order)]
        is_cxx = choices.random() < cxx_share
        correct, twin = (
            Writer(f"{seed}/{index}", is_cxx).program(pattern, injected)
            for injected in (None, defect))
        pairs.append(Pair(f"{index:03}-{pattern.name}-{defect.name}",
                          ".cpp" if is_cxx else ".c", correct, twin, defect))
    return pairs
