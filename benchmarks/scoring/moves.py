"""Mistakes of order and of counts, written into C and C++ applications."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from .apps import MUTANTS_PER_KIND, App, Mutant, live_calls
from .source import Call, calls, is_statement, with_argument

TRIES_PER_KIND = 18
ELEMENT_STORE = re.compile(r"[])]\s*[-+*]?=[^=]")


def replaced(text: str, call: Call, new: str) -> str:
    return text[:call.start] + new + text[call.end:]


def early_reads(text: str, receive: Call) -> list[str]:
    """Reads the buffer just before the next wait or, where its name may mean another, just after the start."""
    read = f"volatile char first = *(const char *)({' '.join(receive.arguments[0].split())})"
    wait = next((call for call in calls(text) if call.start > receive.start and re.match("MPI_(Wait|Test)", call.name)),
                None)
    texts = [replaced(text, receive, f"do {{ {text[receive.start:receive.end]}; {read}; }} while (0)")]
    is_indexed = re.search(r"[\[+]", receive.arguments[0])
    if wait and is_statement(text, wait) and not (is_indexed and "}" in text[receive.end:wait.start]):
        texts.insert(0, replaced(text, wait, f"do {{ {read}; {text[wait.start:wait.end]}; }} while (0)"))
    return texts


def stores_outside(text: str, opening: Call) -> list[str]:
    """Moves a lock, or a synchronization of memory, across the stores that it is there for."""
    every = list(calls(text))
    index = next(index for index, call in enumerate(every) if call.start == opening.start)
    old = " ".join(text[opening.start:opening.end].split())
    gone = "(0)" + "\n" * text.count("\n", opening.start, opening.end)
    if opening.name == "MPI_Win_sync":
        before = every[index - 1]
        if not (ELEMENT_STORE.search(text, before.end, opening.start) and is_statement(text, before)):
            return []
        return [text[:before.end] + f", {old}" + text[before.end:opening.start] + gone + text[opening.end:]]
    closing = every[index + 1] if index + 1 < len(every) else opening
    if not (closing.name.startswith("MPI_Win_unlock") and ELEMENT_STORE.search(text, opening.end, closing.start)):
        return []
    return [text[:opening.start] + gone + text[opening.end:closing.start] + f"{old}, " + text[closing.start:]]


def spellings(text: str, call: Call) -> tuple[str, list[str]]:
    """The kind of mistake that suits the call, and new files of which the first that compiles is taken."""
    if call.name == "MPI_Irecv" and is_statement(text, call):
        return "read-before-wait", early_reads(text, call)
    if call.name in ("MPI_Win_lock", "MPI_Win_lock_all", "MPI_Win_sync"):
        return "store-outside-epoch", stores_outside(text, call)
    if call.name == "MPI_Reduce_scatter":
        new = with_argument(text[call.start:call.end], call, 2, "&one")
        return "one-scatter-count", [replaced(text, call, f"do {{ int one = 1; {new}; }} while (0)")]
    return "", []


def mutants(app: App, scratch: Path) -> Iterator[Mutant]:
    found: dict[str, list[tuple[Path, Call, list[str]]]] = {}
    for path, text, call in live_calls(app, scratch, lambda text, call: bool(spellings(text, call)[1])):
        kind, texts = spellings(text, call)
        found.setdefault(kind, []).append((path, call, texts))
    for kind, sites in sorted(found.items()):
        made = 0
        for path, call, texts in random.Random(1).sample(sites, min(len(sites), TRIES_PER_KIND)):
            if made < MUTANTS_PER_KIND and (mutated := app.first_to_compile(path, texts, scratch)):
                made += 1
                yield kind, path, min(call.lines), mutated
