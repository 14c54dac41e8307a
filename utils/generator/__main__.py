"""Tests mpi-tidy on generated programs whose verdict is known.

write   writes correct programs, and for each a twin with one defect
check   also requires silence on the former and the right check on the latter
run     runs the correct programs, and the twins for which mpi-tidy reports a
        certain deadlock, under a real MPI
agree   requires the dataflow pass and the run of all ranks to report the same
        check on the same line for defects within one process

The same seed gives the same programs. The exit status is 1 after a surprise.
"""

import argparse
import re
import sys
from pathlib import Path

import drivers
import programs
from findings import Checker, Finding
from pattern import Defect
from real_runs import Launcher

FINISH_SECONDS = 30
# A twin hangs if it takes a second, and this much longer than its original.
HANG_FACTOR = 4

Written = list[tuple[Path, Path, Defect]]


def save(file: Path, text: str) -> Path:
    file.write_text(text)
    return file


def write(folder: Path, pairs: list[programs.Pair]) -> Written:
    return [(save(folder / f"{p.name}-correct{p.suffix}", p.correct),
             save(folder / f"{p.name}-twin{p.suffix}", p.twin), p.defect)
            for p in pairs]


def complain(file: Path, problem: str, found: list[Finding]) -> None:
    print(f"{file}: {problem}", *found, sep="\n  ", flush=True)


def is_expected(finding: Finding, defect: Defect) -> bool:
    return (re.fullmatch(defect.check, finding.check) is not None
            and finding.is_certain_deadlock() == defect.hangs)


def check(checker: Checker, written: Written) -> bool:
    print("Correct programs:")
    found = checker.check([correct for correct, _, _ in written], "--stats")
    found |= checker.check([twin for _, twin, _ in written])
    silent = caught = alone = 0
    for correct, twin, defect in written:
        if found[correct]:
            complain(correct, "false alarm", found[correct])
        else:
            silent += 1
        if not any(is_expected(each, defect) for each in found[twin]):
            complain(twin, f"expected {defect.check}", found[twin])
            continue
        caught += 1
        if len(found[twin]) == 1:
            alone += 1
        else:
            complain(twin, "note: more than one finding", found[twin])
    print(f"{silent} of {len(written)} correct programs draw no finding")
    print(f"{caught} of {len(written)} twins draw their check,"
          f" {alone} of them as the only finding")
    return silent == caught == len(written)


def run(checker: Checker, launcher: Launcher, written: Written) -> bool:
    found = checker.check([twin for _, twin, _ in written])
    finished = reported = hung = 0
    for index, (correct, twin, _) in enumerate(written):
        deadlocks = [f for f in found[twin] if f.is_certain_deadlock()]
        ranks = deadlocks[0].ranks() if deadlocks else 2 + index % 2
        original = launcher.run(correct, ranks, FINISH_SECONDS)
        if original.verdict != "finishes":
            complain(correct, f"{original.verdict} with {ranks} ranks", [])
            continue
        finished += 1
        if not deadlocks:
            continue
        reported += 1
        limit = max(1, HANG_FACTOR * original.seconds)
        verdict = launcher.run(twin, ranks, limit).verdict
        if verdict == "hangs":
            hung += 1
        else:
            complain(twin, f"{verdict} with {ranks} ranks", deadlocks)
    print(f"{finished} of {len(written)} correct programs finish")
    print(f"{hung} of {reported} reported certain deadlocks hang")
    return finished == len(written) and hung == reported


def agree(checker: Checker, folder: Path, cases: list[drivers.Case],
          size: int) -> bool:
    files = [(save(folder / f"{case.name}-dataflow.c", case.dataflow),
              save(folder / f"{case.name}-ranks.c", case.ranks),
              save(folder / f"{case.name}-neither.c", case.neither))
             for case in cases]
    found = checker.check([file for forms in files for file in forms],
                          f"--ranks={size}")
    agreed = 0
    for case, forms in zip(cases, files):
        dataflow, ranks, neither = (
            [(f.check, f.line) for f in found[file]]
            for file in forms)
        expected = [case.check] if case.check else []
        if ([name for name, _ in dataflow] == expected and ranks == dataflow
                and not neither):
            agreed += 1
            continue
        for file, wanted in zip(forms, (case.check, case.check, None)):
            complain(file, f"expected {wanted or 'nothing'}", found[file])
    print(f"the drivers agree on {agreed} of {len(cases)} bodies")
    return agreed == len(cases)


def main() -> bool:
    parser = argparse.ArgumentParser(
        prog="generator", description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["write", "check", "run", "agree"])
    parser.add_argument("folder", type=Path, help="where the programs go")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=len(programs.DEFECTS),
                        help="how many pairs (default: one for each defect)")
    parser.add_argument("--cxx-share", type=float, default=0.25,
                        help="the share of pairs in C++ (default: 0.25)")
    parser.add_argument("--diverge", action="store_true",
                        help="take the defects that need a clock, a file or"
                        " other input of one rank")
    parser.add_argument("--ranks", type=int, default=3, choices=range(2, 9),
                        help="the job size for 'agree' (default: 3)")
    parser.add_argument("--mpi-tidy", default="mpi-tidy")
    parser.add_argument("--mpicc", default="mpicc")
    parser.add_argument("--mpicxx", default="mpicxx")
    parser.add_argument("--mpirun", default="mpirun")
    args = parser.parse_args()

    folder = args.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    checker = Checker(args.mpi_tidy, args.mpicc)
    if args.action == "agree":
        cases = drivers.generate(args.seed, args.count, args.ranks)
        return agree(checker, folder, cases, args.ranks)
    written = write(folder, programs.generate(
        args.seed, args.count, args.cxx_share, args.diverge))
    if args.action == "check":
        return check(checker, written)
    if args.action == "run":
        launcher = Launcher(args.mpicc, args.mpicxx, args.mpirun)
        return run(checker, launcher, written)
    return True


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
