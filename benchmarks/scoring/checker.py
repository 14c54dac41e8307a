"""Runs a checker and reads its clang-tidy style output."""

import os
import re
import resource
import shlex
import subprocess
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

DIAGNOSTIC = re.compile(r"^(.+?):(\d+):\d+: (warning|error|note): (.*?)(?: \[([\w.,-]+)\])?$")
PEER = ["clang-tidy-22", "--quiet", "--header-filter=.*",
        "--checks=-*,mpi-*,clang-analyzer-optin.mpi.MPI-Checker"]


@dataclass
class Finding:
    check: str
    message: str
    places: list[tuple[str, int]] = field(default_factory=list)  # the warning's, then its notes'

    def __str__(self) -> str:
        path, line = self.places[0]
        return f"{path}:{line}: {self.message} [{self.check}]"


@dataclass
class Result:
    findings: list[Finding]
    failure: str  # empty when the run ended normally


def parse(output: str) -> list[Finding]:
    findings: list[Finding] = []
    current = None
    for match in filter(None, map(DIAGNOSTIC.match, output.splitlines())):
        path, line, level, message, checks = match.groups()
        if level != "note":
            check = (checks or "").split(",")[0]
            current = Finding(check, message) if "mpi" in check else None
            if current:
                findings.append(current)
        if current:
            current.places.append((path, int(line)))
    return findings


def run(command: list[str], timeout: float, folder: Path | None = None) -> Result:
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=timeout, cwd=folder)
    except subprocess.TimeoutExpired:
        return Result([], f"no answer in {timeout:g} s")
    findings = parse(done.stdout)
    normal = 0 if command[0] == PEER[0] else int(bool(findings))
    return Result(findings, "" if done.returncode == normal else f"exit status {done.returncode}")


@cache
def mpi_flags(implementation: str) -> list[str]:
    shown = subprocess.run([f"mpicc.{implementation}", "-show"], capture_output=True, text=True, check=True)
    includes = [f"-isystem{word[2:]}" for word in shlex.split(shown.stdout) if word.startswith("-I")]
    return [*includes, "-DOMPI_SKIP_MPICXX", "-DMPICH_SKIP_MPICXX"]


def corpus(name: str) -> Path:
    path = Path(os.environ.get("MPI_CORPORA", Path.home() / "mpi-corpora")).resolve() / name
    if not path.is_dir():
        raise SystemExit(f"missing corpus: {path} (docs/benchmarks.md says what belongs there)")
    return path


def child_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
