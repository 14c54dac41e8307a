"""Measures the CPU time that the plugin adds to a run of clang-tidy with one trivial check."""

import subprocess
from collections import Counter
from pathlib import Path

from . import checker
from .apps import App

TRIVIAL = "-*,misc-unused-alias-decls"


def seconds(app: App, path: Path, *options: str) -> float:
    start = checker.child_cpu_seconds()
    subprocess.run(["clang-tidy-22", *options, str(path), "--", *app.compile_command(path)[1:-1]],
                   cwd=app.root, capture_output=True, check=True)
    return checker.child_cpu_seconds() - start


def overhead(apps: list[App], plugin: Path) -> dict[str, float]:
    """The share that is added for all files, and for those whose own text does not name MPI."""
    alone: Counter[str] = Counter()
    loaded: Counter[str] = Counter()
    for app in apps:
        for path in app.files:
            before = round(1e6 * seconds(app, path, f"--checks={TRIVIAL}"))
            after = round(1e6 * seconds(app, path, f"--load={plugin}", f"--checks={TRIVIAL},mpi-*"))
            for group in (app.name, "added", *([] if b"MPI_" in path.read_bytes() else ["added_without_mpi"])):
                alone[group] += before
                loaded[group] += after
        print(f"{app.name:16}{loaded[app.name] / alone[app.name] - 1:+7.1%}", flush=True)
    return {group: loaded[group] / alone[group] - 1 for group in ("added", "added_without_mpi") if alone[group]}
