"""What the application benchmarks need to know of Fortran."""

import re
import subprocess
from collections.abc import Iterator
from graphlib import TopologicalSorter
from pathlib import Path

from . import checker

COMPILER = ["flang-22", "-fsyntax-only", "-w"]
WAIT = re.compile(r"^[ \t]+call +mpi_wait(all)? *\((.*& *\n|.*\n {5}[^ 0\n])*.*\) *$", re.IGNORECASE | re.MULTILINE)


def is_source(path: Path) -> bool:
    return path.suffix.lower() in (".f", ".f90")


def prepare(folder: Path) -> list[str]:
    """Compiles MPICH's mpif.h as the module mpi into `folder`, and returns the flags that find both."""
    includes = [flag.replace("-isystem", "-I") for flag in checker.mpi_flags("mpich") if flag.startswith("-isystem")]
    flags = [f"-I{folder}", f"-J{folder}", *includes]
    folder.mkdir(exist_ok=True)
    (folder / "mpi.f90").write_text("module mpi\ninclude 'mpif.h'\nend\n")
    subprocess.run([*COMPILER, *flags, str(folder / "mpi.f90")], check=True)
    return flags


def in_build_order(files: list[Path]) -> list[Path]:
    """Puts each source after those with the modules that it uses."""
    texts = {path: path.read_text(errors="replace").lower() for path in files}
    homes = {name: path for path, text in texts.items() for name in re.findall(r"(?m)^\s*module +(\w+)\s*$", text)}
    needs = {path: [homes[name] for name in re.findall(r"(?m)^\s*(?:use +|submodule *\( *)(\w+)", text)
                    if homes.get(name, path) != path] for path, text in texts.items()}
    return list(TopologicalSorter(needs).static_order())


def dropped_waits(path: Path) -> Iterator[tuple[Path, int, str]]:
    """The file, line and mutated text for each wait that is a statement of its own."""
    text = path.read_text(errors="replace")
    for call in WAIT.finditer(text):
        filler = "      continue" + "\n" * call[0].count("\n")
        yield path, text.count("\n", 0, call.start()) + 1, text[:call.start()] + filler + text[call.end():]
