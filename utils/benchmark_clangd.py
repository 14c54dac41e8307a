#!/usr/bin/env python3
"""Measures what mpi-tidy-clangd adds to clangd's time for an edit.

Each edit changes the code of one function, going round those in the file, or
with --comment only a comment. The servers take turns, so that both meet
the same load.
"""

import argparse
import os
import re
import statistics
import sys
import time
from pathlib import Path

from lsp_client import Editor

ERROR = 1
METHOD = 6
FUNCTION = 12


def cpu_seconds(editor: Editor) -> float:
    """The user and system time of all the server's threads so far."""
    stat = Path(f"/proc/{editor.server.pid}/stat").read_text()
    user, system = stat.rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def function_ends(editor: Editor, text: str) -> list[int]:
    """The offset of the closing brace of each function in the file."""
    lines = text.splitlines(keepends=True)
    ends = []
    for symbol in editor.request("textDocument/documentSymbol",
                                 textDocument={"uri": editor.uri}):
        end = symbol["location"]["range"]["end"]
        offset = sum(map(len, lines[:end["line"]])) + end["character"] - 1
        if symbol["kind"] in (METHOD, FUNCTION) and text[offset] == "}":
            ends.append(offset)
    return ends


def settle(editors: list[Editor]) -> None:
    """Waits until the servers have indexed the headers."""
    before = None
    while (now := list(map(cpu_seconds, editors))) != before:
        before = now
        time.sleep(0.2)


def measure(file: Path, editors: list[Editor],
            args: argparse.Namespace) -> tuple[list[float], list[float]]:
    """Each server's delay and CPU time for an edit, in milliseconds."""
    text = file.read_text(errors="replace")
    for editor in editors:
        for diagnostic in editor.show(text):
            # The checks skip such a file, which would flatter them.
            if diagnostic["severity"] == ERROR:
                raise ValueError(diagnostic["message"])

    ends = function_ends(editors[0], text)
    if not ends and not args.comment:
        raise ValueError("no function to edit")

    def version(number: int) -> str:
        if args.comment:
            return f"{text}\n// {number}\n"
        end = ends[number % len(ends)]
        space = "\n" if args.lines else " "
        return (f"{text[:end]}int edit = {number}; (void)edit;"
                f"{space}{text[end:]}")

    settle(editors)
    waits = [0.0, 0.0]
    before = [cpu_seconds(editor) for editor in editors]
    for number in range(args.edits):
        for index, editor in enumerate(editors):
            start = time.monotonic()
            editor.show(version(number))
            waits[index] += time.monotonic() - start
    work = [cpu_seconds(e) - start for e, start in zip(editors, before)]
    if not work[0]:
        raise ValueError("too fast to compare; raise --edits")
    return ([1000 * each / args.edits for each in waits],
            [1000 * each / args.edits for each in work])


def compare(what: str, stock: float, ours: float) -> None:
    print(f"{what}: {ours:.1f} ms per edit, against {stock:.1f} ms: "
          f"{ours / stock - 1:+.1%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stock", default="clangd-22")
    parser.add_argument("--ours", default="build/bin/mpi-tidy-clangd")
    parser.add_argument("--edits", type=int, default=200)
    parser.add_argument("--comment", action="store_true",
                        help="edit a comment at the end instead")
    parser.add_argument("--lines", action="store_true",
                        help="add a line with each edit")
    parser.add_argument("file", type=Path,
                        help="or a folder, for its sources that call MPI")
    parser.add_argument("flags", nargs=argparse.REMAINDER,
                        help="compiler flags, with those that find mpi.h")
    args = parser.parse_args()
    if args.edits < 1:
        parser.error("--edits must be at least 1")

    files = [args.file]
    if args.file.is_dir():
        files = [file for file in sorted(args.file.glob("*.c*"))
                 if re.search(rb"MPI_\w+\(", file.read_bytes())]
    results = []
    for file in files:
        editors = [Editor([server], file, args.flags)
                   for server in (args.stock, args.ours)]
        try:
            results.append(measure(file, editors, args))
            if len(files) > 1:
                compare(file.name, *results[-1][0])
        except ValueError as problem:
            print(f"{file}: {problem}", file=sys.stderr)
        for editor in editors:
            editor.close()
    if not results:
        sys.exit(1)
    for what, pairs in zip(("until diagnostics", "CPU"), zip(*results)):
        stock, ours = zip(*pairs)
        compare(what, statistics.fmean(stock), statistics.fmean(ours))


if __name__ == "__main__":
    main()
