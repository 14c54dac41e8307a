"""Reads the labels of each suite."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from .checker import corpus
from .labelled import Case
from .source import calls, line_span

ROOT = Path(__file__).resolve().parent.parent


def checks(names: str) -> set[str]:
    return {f"mpi-{name}" for name in names.split()}


LEAK = checks("handle-leak")  # the public suites' correct programs do not all free their handles
ARGUMENT = checks("invalid-argument buffer-size buffer-type handle-lifetime rma-window vector-counts") | {"portability-mpi-datatype"}
STRICT_TYPES = "--checks=portability-mpi-datatype*"  # the suites count a wrong sign as a defect
MATCHING = checks("deadlock message-mismatch collective-mismatch")
RACE = checks("buffer-in-flight rma-race rma-store-outside-epoch")


def disputed(path: Path) -> set[str]:
    """'skip', or the checks that may rightly fire on a program that its suite calls correct."""
    rows = [row.split("\t") for row in (ROOT / "data/disputed.tsv").read_text().splitlines()]
    return {treatment for suffix, treatment, _ in rows if str(path).endswith(f"/{suffix}")}


def own_cases(folder: Path = ROOT / "cases") -> Iterator[Case]:
    """NAME.ok.EXT draws no warning; NAME.bad.EXT marks where and by which check its one defect is found."""
    for path in sorted(p for p in folder.rglob("*") if {".ok", ".bad"} & set(p.suffixes)):
        case = Case(path, path.parent.name, set(), exact=True)
        for number, line in enumerate(path.read_text().splitlines(), 1):
            if mark := re.search(r"(?://|!|#|/\*) ?finding: ([\w|-]+)", line):
                case.checks |= set(mark[1].split("|"))
                case.lines.add(number)
        if bool(case.checks) != (".bad" in path.suffixes):
            raise SystemExit(f"{path}: its name and its 'finding:' marks disagree")
        for call in calls(path.read_text()):  # a mark covers the whole call that it is on
            if call.lines & case.lines:
                case.lines |= call.lines
        if flags := re.search(r"(?m)^(?://|!) flags: (.*)", path.read_text()):
            case.flags = flags[1].split()
        if opt_in := [check for check in case.checks if not check.startswith("mpi-")]:  # quiet unless asked for
            yield Case(path, case.group, set(), flags=case.flags)
            case.options = [f"--checks={opt_in[0]}*"]
        yield case


def corrbench_checks(name: str) -> set[str]:
    if "bufferModification" in name or "buffer-overlap" in name or name == "MisplacedCall-MPIWait":
        return RACE
    if name.startswith("Arg"):
        return ARGUMENT | MATCHING | (checks("rma-epoch handle-leak") if "MPIWin" in name else set())
    if "TypeCommit" in name:
        return checks("handle-lifetime")
    if name in ("MisplacedCall-MPISend", "MissingCall-MPIFinalize"):
        return checks("init-order")
    if name in ("MissingCall-MPIWait", "MissingCall-MPIIBcast"):
        return checks("request-discarded request-misuse buffer-in-flight")
    if "WinFree" in name:
        return checks("rma-window")
    return MATCHING | (checks("rma-epoch") if "Win" in name or "Fence" in name else set())


def corrbench() -> Iterator[Case]:
    root = corpus("MPI-Corrbench") / "micro-benches/0-level"
    for path in sorted(root.rglob("*.c")):
        group = str(path.parent.relative_to(root))
        if group.startswith("openmp") or "skip" in disputed(path):
            continue
        case = Case(path, group, set(), tolerated=LEAK | disputed(path), options=["--ranks=2", STRICT_TYPES],
                    flags=[f"-I{root}/correct/include", "-std=gnu11", "-Wno-error=int-conversion",
                           "-Wno-error=implicit-function-declaration", "-Wno-error=incompatible-pointer-types"])
        if not group.startswith("correct"):
            case.checks = corrbench_checks(path.stem)
            if path.stem.startswith("ArgError"):  # the report must mention a call of the routine in the file's name
                routine = path.stem.split("-")[1].lower()
                named = [c for c in calls(path.read_text()) if c.name.replace("_", "").lower() == routine]
                case.lines = set().union(*(c.lines for c in named))
        yield case


def threads() -> Iterator[Case]:
    """The OpenMP folder of MPI-CorrBench. Its labels name no line or kind, so any finding but a leak counts."""
    root = corpus("MPI-Corrbench") / "micro-benches/0-level/openmp"
    anything = ARGUMENT | MATCHING | RACE | checks("thread-level init-order request-misuse request-discarded "
                                                   "request-uninitialized request-stale-copy rma-epoch")
    for path in sorted(root.glob("*/**/*.c")):
        parts = path.relative_to(root).parts
        yield Case(path, parts[0], set() if "correct" in parts else anything | {"portability-mpi-thread-level"},
                   tolerated=LEAK | disputed(path), options=["--ranks=2", "--checks=portability-mpi-thread-level*"],
                   flags=[f"-I{root}", "-fopenmp", "-std=gnu11", "-Wno-error=implicit-function-declaration"])


def racebench() -> Iterator[Case]:
    for path in sorted((corpus("RMARaceBench") / "MPIRMA").glob("*/*.c")):
        text = path.read_text()
        ranks = re.findall(r"#define PROC_NUM (\d+)", text)[0]
        racy = path.stem.endswith("-yes")
        pair = re.findall(r'"RACE_PAIR":.*', text)[0] if racy else ""
        yield Case(path, path.parent.name, RACE if racy else set(), {int(n) for n in re.findall(r"@(\d+)", pair)},
                   LEAK | disputed(path), options=[f"--ranks={ranks}"],
                   flags=["-fopenmp"] if "pragma omp" in text else [])


def bugbench() -> Iterator[Case]:
    root = corpus("Static-Dynamic-SC-Correctness-2025-Artifact") / "classification-quality/MBB/level32"
    for path in sorted(root.glob("*/*.c")):
        text = path.read_text()
        marks = re.finditer(r"MBBERROR_BEGIN.*?MBBERROR_END", text, re.DOTALL)
        lines = set().union(*(line_span(text, *mark.span()) for mark in marks))
        request_in_fence = "-fence-" in path.name and re.search(r"MPI_R(put|get|accumulate)", text)  # erroneous
        yield Case(path, path.parent.name, set() if path.name.startswith("Correct") else RACE, lines,
                   LEAK | checks("rma-epoch" if request_in_fence else ""), options=["--ranks=2"])


SUITES: dict[str, Callable[[], Iterable[Case]]] = {
    "cases": own_cases, "corrbench": corrbench, "racebench": racebench, "bugbench": bugbench, "threads": threads}
