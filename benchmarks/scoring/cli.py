"""Scores mpi-tidy. The last line holds the figures; the exit status is 1 if a --min or --max is not met."""

import argparse
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from . import apps, labelled, plugin, suites


def main(known: Mapping[str, Callable[[], Iterable[labelled.Case]]] = suites.SUITES,
         listing: Path = suites.ROOT / "data/apps.json") -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=[*known, "apps", "mutants", "plugin"])
    parser.add_argument("--tool", default=os.environ.get("MPI_TIDY", "build/bin/mpi-tidy"))
    parser.add_argument("--peer", action="store_true", help="score clang-tidy's own MPI checks instead")
    parser.add_argument("--mpi", choices=["mpich", "openmpi"], default="mpich", help="whose mpi.h to parse")
    parser.add_argument("--only", default="", metavar="REGEX", help="select cases by path, applications by name")
    parser.add_argument("--whole-program", action="store_true", help="mutants: scan all files, not just the changed one")
    parser.add_argument("--fortran", action="store_true", help="apps and mutants: take the Fortran applications, whole")
    parser.add_argument("--plugin", type=Path, default="build/lib/libMPITidy.so")
    parser.add_argument("--min", action="append", default=[], metavar="FIGURE=N")
    parser.add_argument("--max", action="append", default=[], metavar="FIGURE=N")
    parser.add_argument("-v", "--verbose", action="store_true", help="list every miss and finding")
    args = parser.parse_args()

    tool = None if args.peer else shutil.which(args.tool)
    if not tool and not args.peer:
        raise SystemExit(f"no executable at {args.tool}")
    if args.what in known:
        cases = [case for case in known[args.what]() if re.search(args.only, str(case.path))]
        figures = labelled.score(cases, tool, args.mpi, args.verbose)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            rows = listing.with_name("fortran.json") if args.fortran else listing
            chosen = list(apps.load(rows, args.mpi, Path(scratch), args.only))
            if args.what == "apps":
                figures = apps.survey(chosen, tool, args.verbose)
            elif args.what == "plugin":
                figures = plugin.overhead(chosen, args.plugin.resolve())
            else:
                figures = apps.inject(chosen, tool, args.verbose, args.whole_program or args.fortran)

    print(f"{args.what}:", *(f"{name}={round(value, 3):g}" for name, value in figures.items()))
    bounds = [(sign, *text.split("=")) for sign, texts in ((1, args.min), (-1, args.max)) for text in texts]
    return int(any(sign * figures[name] < sign * float(limit) for sign, name, limit in bounds))
