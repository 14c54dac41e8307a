"""Compares the findings on the pinned applications with the stored ones, which have model-labelled verdicts."""

import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from .apps import App

HEADER = """\
# The findings on the pinned applications, with model-labelled verdicts. `score findings` compares and updates them.
# A verdict is true (a defect that a default check should report), false or unreviewed. Tabs separate the columns:
# application, file, line, check, message, verdict, reason
"""
VERDICTS = ("true", "false", "unreviewed")


@dataclass(frozen=True, order=True)
class Entry:
    app: str
    file: str
    line: int
    check: str
    message: str
    verdict: str = "unreviewed"
    reason: str = "-"

    @property
    def place(self) -> str:
        return f"{self.app}: {self.file}:{self.line}"

    @property
    def reviewed(self) -> bool:
        return self.verdict != "unreviewed" and self.reason.strip() not in ("", "-")

    def __str__(self) -> str:
        return f"{self.place}: {self.message} [{self.check}]"


def read(store: Path) -> Iterator[Entry]:
    for number, text in enumerate(store.read_text().splitlines(), 1):
        if not text or text.startswith("#"):
            continue
        row = text.split("\t")
        if len(row) != 7 or not row[2].isdigit() or row[5] not in VERDICTS:
            raise SystemExit(f"{store}:{number}: expected the columns and verdicts that the top of the file names")
        yield Entry(row[0], row[1], int(row[2]), *row[3:])


def write(store: Path, entries: list[Entry]) -> None:
    """Goes through a second file, so that a failed write loses no verdict."""
    draft = store.with_suffix(".new")
    draft.write_text(HEADER + "".join("\t".join(map(str, astuple(entry))) + "\n" for entry in sorted(entries)))
    draft.replace(store)


def scan(app: App, tool: str) -> tuple[list[Entry], str]:
    """The findings of a first scan, and its failure if it has one."""
    with tempfile.TemporaryDirectory() as build:
        result = app.scan(tool, Path(build), {path: path for path in app.files})
    entries = []
    for finding in result.findings:
        path, line = finding.places[0]
        file = Path(os.path.normpath(app.root / path))
        name = str(file.relative_to(app.root)) if file.is_relative_to(app.root) else file.name
        entries.append(Entry(app.name, name, line, finding.check, finding.message.replace("\t", " ")))
    return entries, result.failure


def pair(stored: list[Entry], found: list[Entry]) -> list[tuple[Entry | None, Entry | None]]:
    """Pairs findings of one line and check. Equal messages go first, since a line may have several findings."""
    pairs: list[tuple[Entry | None, Entry | None]] = []
    lost, new = sorted(stored), sorted(found)
    for exact in True, False:
        for old in list(lost):
            twin = next((entry for entry in new if (entry.place, entry.check) == (old.place, old.check)
                         and (entry.message == old.message or not exact)), None)
            if twin:
                pairs.append((old, twin))
                lost.remove(old)
                new.remove(twin)
    return [*pairs, *((old, None) for old in lost), *((None, entry) for entry in new)]


def compare(stored: list[Entry], found: list[Entry], changes: Counter[str]) -> list[Entry]:
    """Prints and counts the differences. Returns what was found, with the verdicts that carry over."""
    current = []
    for old, new in pair(stored, found):
        if old and new:
            current.append(replace(old, message=new.message))
            if old.message != new.message:
                changes["reworded"] += 1
                print(f"reworded:\n- {old}\n+ {new}")
        elif old:
            changes["lost"] += 1
            print(f"lost:\n- {old}\n  {old.verdict}: {old.reason}")
        elif new:
            current.append(new)
            changes["new"] += 1
            print(f"new:\n+ {new}")
    return current


def review(store: Path, apps: list[App], tool: str, only: str, update: bool, verbose: bool) -> tuple[dict[str, float], bool]:
    """Returns the figures, and whether the store is up to date and every entry in it is reviewed."""
    stored = list(read(store))
    selected = [entry for entry in stored if re.search(only, entry.app)]
    if not apps and not selected:
        raise SystemExit("no application selected")
    changes: Counter[str] = Counter()
    current: list[Entry] = []
    failed = 0
    for app in apps:
        before = [entry for entry in selected if entry.app == app.name]
        found, failure = scan(app, tool)
        if failure:  # what an incomplete scan lacks is not lost
            print(f"failed: {app.name}: {failure}")
            failed += 1
        current += before if failure else compare(before, found, changes)
        sys.stdout.flush()
    names = {app.name for app in apps}
    compare([entry for entry in selected if entry.app not in names], [], changes)
    if update:
        write(store, [*(entry for entry in stored if entry not in selected), *current])
    for entry in sorted(current):
        if entry.reviewed and verbose:
            print(f"{entry.verdict}: {entry}\n  {entry.reason}")
        elif not entry.reviewed and (update or entry in stored):
            print(f"unreviewed: {entry}")
    verdicts = Counter(entry.verdict if entry.reviewed else "unreviewed" for entry in current)
    figures: dict[str, float] = {"findings": len(current), **{name: verdicts[name] for name in VERDICTS},
                                 **{name: changes[name] for name in ("new", "lost", "reworded")}, "failed": failed}
    return figures, (update or not changes) and not verdicts["unreviewed"] and not failed
