"""Runs the examples on the manual's check pages.

Each block in one of the given languages is a whole file. If the next block is
text, it holds the file's diagnostics; otherwise the file must be clean.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
DIAGNOSTIC = re.compile(r"example\.\w+:\d+:\d+: .*")


def diagnose(source: Path, check: str) -> list[str]:
    flags = os.environ["MPI_FLAGS"].split()
    command = ["mpi-tidy", f"--checks={check}", str(source), "--", *flags]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode in (0, 1), result.stdout + result.stderr
    return DIAGNOSTIC.findall(result.stdout)


def check_page(page: Path, scratch: Path, languages: list[str]) -> bool:
    """Returns whether the page has examples in these languages."""
    blocks = BLOCK.findall(page.read_text()) + [("", "")]
    faulty = clean = 0
    for (language, code), (kind, text) in zip(blocks, blocks[1:]):
        if language not in languages:
            continue
        source = scratch / f"example.{language}"
        source.write_text(code)
        expected = text.splitlines() if kind == "text" else []
        found = diagnose(source, page.stem)
        assert found == expected, f"{page} should show:\n" + "\n".join(found)
        faulty += any(line.endswith(f"[{page.stem}]") for line in found)
        clean += not found
    assert bool(faulty) == bool(clean), f"{page} needs a fault and its fix"
    return bool(faulty)


def main(folder: Path, scratch: Path, languages: list[str]) -> None:
    scratch.mkdir(parents=True, exist_ok=True)
    listing = ["mpi-tidy", "--list-checks", "--checks=*"]
    checks = subprocess.check_output(listing, text=True).split()[2:]
    pages = sorted(folder.glob("*.md"))
    assert sorted(page.stem for page in pages) == sorted(checks)
    for page in pages:
        runs = check_page(page, scratch, languages)
        print(page.stem, "runs" if runs else "has no example")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
