"""Measures noise, speed and the recall of injected defects on Julia packages."""

import json
import random
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from . import checker
from .source import calls

PER_KIND = 10
COLLECTIVE = re.compile(r"MPI\.(Barrier|I?[Bb]cast|(All)?([Gg]atherv?|[Rr]educe)|Alltoallv?|Scatterv?)!?$")
Mutant = tuple[Path, int, str]  # file, line, mutated text


def mutants(path: Path) -> Iterator[tuple[str, Mutant]]:
    """Deletes a wait, or makes a collective on rank 0 of its communicator alone."""
    text = path.read_text()
    code = re.sub(r'""".*?"""|#=.*?=#|#[^\n]*', lambda found: re.sub(".", " ", found[0]), text, flags=re.DOTALL)
    for call in calls(code, r"(?<!function )\b(MPI\.\w+!?)\("):
        old = text[call.start:call.end]
        before = code[code.rfind("\n", 0, call.start) + 1:call.start]
        positional = [each for each in ",".join(call.arguments).split(";")[0].split(",") if "=" not in each]
        if re.fullmatch(r"MPI\.Wait(all)?!?", call.name):
            kind, new = "dropped-wait", "nothing" + "\n" * old.count("\n")
        elif COLLECTIVE.match(call.name) and not before.strip():
            kind, new = "root-only-collective", f"if MPI.Comm_rank({' '.join(positional[-1].split())}) == 0; {old}; end"
        else:
            continue
        yield kind, (path, text.count("\n", 0, call.start) + 1, text[:call.start] + new + text[call.end:])


def score(listing: Path, tool: str, verbose: bool) -> dict[str, float]:
    def scan(folder: Path) -> tuple[checker.Result, float]:
        start = checker.child_cpu_seconds()
        return checker.run([tool, "--no-cache", str(folder)], timeout=600), checker.child_cpu_seconds() - start

    def places(result: checker.Result) -> set[tuple[str, int]]:
        return {finding.places[0] for finding in result.findings}

    known: set[tuple[str, int]] = set()
    total: Counter[str] = Counter()
    worst = 0.0
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "empty.jl").touch()
        start_up = min(scan(Path(scratch))[1] for _ in range(3))
        homes: dict[Path, Path] = {}
        for row in json.loads(listing.read_text()):
            name = row["repo"].split("/")[1]
            folder = Path(shutil.copytree(checker.corpus(name) / row["folder"], Path(scratch, name)))
            files = sorted(folder.rglob("*.jl"))
            homes.update(dict.fromkeys(files, folder))
            lines = sum(path.read_bytes().count(b"\n") for path in files)
            result, seconds = scan(folder)
            known |= places(result)
            rate = (seconds - start_up) / lines * 10000
            worst = max(worst, rate)
            total.update(findings=len(result.findings), failed=bool(result.failure))
            print(f"{name:24}{lines:7} lines{len(result.findings):4} findings{rate:6.2f} s for 10,000 lines")

        found = [each for path in homes for each in mutants(path)]
        for kind in sorted({kind for kind, _ in found}):
            candidates = [mutant for other, mutant in found if other == kind]
            for path, line, text in random.Random(1).sample(candidates, min(len(candidates), PER_KIND)):
                original = path.read_text()
                path.write_text(text)
                result, _ = scan(homes[path])
                path.write_text(original)
                hit = bool(places(result) - known)
                total.update({"mutants": 1, kind: hit, "failed": bool(result.failure)})
                if verbose and not hit:
                    print(f"missed: {kind}: {path.relative_to(scratch)}:{line} {result.failure}", flush=True)
    return {**total, "worst_seconds": worst}
