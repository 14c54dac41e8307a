#!/usr/bin/env python3
"""Measures what mpi-tidy-clangd adds to clangd's time for an edit.

Each edit changes the code of one function, going round those in the file, or
with --comment only a comment. The servers take turns, so that both meet
the same load.
"""

import argparse
import os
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stock", default="clangd-22")
    parser.add_argument("--ours", default="build/bin/mpi-tidy-clangd")
    parser.add_argument("--edits", type=int, default=200)
    parser.add_argument("--comment", action="store_true",
                        help="edit a comment at the end instead")
    parser.add_argument("--lines", action="store_true",
                        help="add a line with each edit")
    parser.add_argument("file", type=Path)
    parser.add_argument("flags", nargs=argparse.REMAINDER,
                        help="compiler flags, with those that find mpi.h")
    args = parser.parse_args()
    if args.edits < 1:
        parser.error("--edits must be at least 1")

    text = args.file.read_text(errors="replace")
    servers = [args.stock, args.ours]
    editors = [Editor([server], args.file, args.flags) for server in servers]
    for server, editor in zip(servers, editors):
        for diagnostic in editor.show(text):
            # The checks skip such a file, which would flatter them.
            if diagnostic["severity"] == ERROR:
                sys.exit(f"{server}: {args.file}: {diagnostic['message']}")

    ends = function_ends(editors[0], text)
    if not ends and not args.comment:
        sys.exit(f"{args.file} defines no function to edit")

    def version(number: int) -> str:
        if args.comment:
            return f"{text}\n// {number}\n"
        end = ends[number % len(ends)]
        space = "\n" if args.lines else " "
        return (f"{text[:end]}int edit = {number}; (void)edit;"
                f"{space}{text[end:]}")

    # The servers are still indexing the headers during the first edits.
    for number in range(-20, 0):
        for editor in editors:
            editor.show(version(number))

    waits = [0.0, 0.0]
    before = [cpu_seconds(editor) for editor in editors]
    for number in range(args.edits):
        for index, editor in enumerate(editors):
            start = time.monotonic()
            editor.show(version(number))
            waits[index] += time.monotonic() - start
    work = [cpu_seconds(e) - start for e, start in zip(editors, before)]
    for editor in editors:
        editor.close()
    if not work[0]:
        sys.exit("too fast to compare; raise --edits")
    for what, (stock, ours) in ("until diagnostics", waits), ("CPU", work):
        print(f"{what}: {1000 * ours / args.edits:.1f} ms per edit, against "
              f"{1000 * stock / args.edits:.1f} ms: {ours / stock - 1:+.1%}")


if __name__ == "__main__":
    main()
