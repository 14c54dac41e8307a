"""Scores mpi-tidy. The last line holds the figures. The exit status is 1 if a --min or --max is not met,
or if the findings differ from the stored ones or lack a verdict."""

import argparse
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from . import apps, findings, history, julia, labelled, moves, plugin, slips, suites


def main(known: Mapping[str, Callable[[], Iterable[labelled.Case]]] = suites.SUITES,
         listing: Path = suites.ROOT / "data/apps.json") -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=[*known, "apps", "findings", "mutants", "moves", "slips", "history",
                                         "plugin", "julia"])
    parser.add_argument("--tool", default=os.environ.get("MPI_TIDY", "build/bin/mpi-tidy"))
    parser.add_argument("--peer", action="store_true", help="score clang-tidy's own MPI checks instead")
    parser.add_argument("--mpi", choices=["mpich", "openmpi"], default="mpich", help="whose mpi.h to parse")
    parser.add_argument("--only", default="", metavar="REGEX", help="select cases by path, applications by name")
    parser.add_argument("--whole-program", action="store_true", help="mutants: scan all files, not just the changed one")
    parser.add_argument("--fortran", action="store_true", help="apps and mutants: take the Fortran applications, whole")
    parser.add_argument("--update", action="store_true", help="findings: store them, keeping the existing verdicts")
    parser.add_argument("--plugin", type=Path, default="build/lib/libMPITidy.so")
    parser.add_argument("--min", action="append", default=[], metavar="FIGURE=N")
    parser.add_argument("--max", action="append", default=[], metavar="FIGURE=N")
    parser.add_argument("-v", "--verbose", action="store_true", help="list every miss and finding")
    args = parser.parse_args()

    if not args.peer and not shutil.which(args.tool):
        raise SystemExit(f"no executable at {args.tool}")
    tool = None if args.peer else os.path.abspath(shutil.which(args.tool) or "")
    settled = True
    if args.what in known:
        cases = [case for case in known[args.what]() if re.search(args.only, str(case.path))]
        figures = labelled.score(cases, tool, args.mpi, args.verbose)
    elif args.what == "history":
        figures = history.score(listing.with_name("history.json"), tool, args.mpi, args.only, args.verbose)
    elif args.what == "julia":
        if not tool:
            parser.error("clang-tidy does not read Julia")
        figures = julia.score(listing.with_name("julia.json"), tool, args.verbose)
    elif args.what == "findings":
        if not tool:
            parser.error("only the findings of mpi-tidy are stored")
        with tempfile.TemporaryDirectory() as scratch:
            chosen = [app for rows in (listing, listing.with_name("fortran.json"))
                      for app in apps.load(rows, args.mpi, Path(scratch), args.only)]
            figures, settled = findings.review(listing.with_name("findings.tsv"), chosen, tool, args.only, args.update, args.verbose)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            rows = listing.with_name("fortran.json") if args.fortran else listing
            chosen = list(apps.load(rows, args.mpi, Path(scratch), args.only))
            if args.what == "apps":
                figures = apps.survey(chosen, tool, args.verbose)
            elif args.what == "plugin":
                figures = plugin.overhead(chosen, args.plugin.resolve())
            elif args.what == "moves":
                figures = apps.inject(chosen, tool, args.verbose, bool(tool), moves.mutants)
            elif args.what == "slips":
                figures = apps.inject(chosen, tool, args.verbose, bool(tool), slips.mutants, suites.MATCHING)
            else:
                figures = apps.inject(chosen, tool, args.verbose, args.whole_program or args.fortran)

    print(f"{args.what}:", *(f"{name}={round(value, 3):g}" for name, value in figures.items()))
    bounds = [(sign, *text.split("=")) for sign, texts in ((1, args.min), (-1, args.max)) for text in texts]
    return int(not settled or any(sign * figures[name] < sign * float(limit) for sign, name, limit in bounds))
