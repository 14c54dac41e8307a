"""Runs mpi-tidy and reads its findings."""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

WARNING = re.compile(r"^(.+?):(\d+):\d+: warning: (.*) \[mpi-([a-z-]+)\]$",
                     re.MULTILINE)


@dataclass(frozen=True)
class Finding:
    line: int
    message: str
    check: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message} [mpi-{self.check}]"

    def is_certain_deadlock(self) -> bool:
        if re.match("ranks can|only some ranks|this call", self.message):
            return True
        return self.check == "deadlock" and "MPI buffers" not in self.message

    def ranks(self) -> int:
        """The size of the job that the report names."""
        named = re.match(r"with (\d+) ranks", self.message)
        return int(named[1]) if named else 2


@dataclass(frozen=True)
class Checker:
    command: str
    mpicc: str

    def check(self, files: list[Path],
              *options: str) -> dict[Path, list[Finding]]:
        shown = subprocess.check_output([self.mpicc, "-show"], text=True)
        flags = ["-isystem" + word[2:] for word in shown.split()
                 if word.startswith("-I")]
        done = subprocess.run(
            [self.command, "--config={}", *options, *files, "--", *flags],
            capture_output=True, text=True)
        if done.returncode not in (0, 1):
            sys.exit(f"{done.stdout}{done.stderr}mpi-tidy failed")
        if "--stats" in options:
            print(done.stderr, end="")
        found: dict[Path, list[Finding]] = {file: [] for file in files}
        for file, line, message, check in WARNING.findall(done.stdout):
            found[Path(file)].append(Finding(int(line), message, check))
        return found
