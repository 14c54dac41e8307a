"""Plays an editor to `mpi-tidy server`, by a script on standard input.

Each line is one of: open FILE; type FILE OLD NEW; save FILE; close FILE;
fix FILE LINE WORD, which takes the action with that word; show FILE; and
! COMMAND. Nothing is written to disk. Arguments go to the server.
"""

import shlex
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

from lsp_client import Json, Project

root = Path.cwd()
project = Project(["mpi-tidy", "server", "--stdio", *sys.argv[1:]], root)
texts: dict[Path, str] = {}
# Its diagnostics are the last of each check.
last = root / "~end"
project.notify("didOpen", last)
project.wait_for(last)


def path_of(uri: str) -> Path:
    return Path(unquote(uri.removeprefix("file://")))


def place(uri: str, span: Json) -> str:
    line, column = span["start"]["line"], span["start"]["character"]
    return f"{path_of(uri).relative_to(root)}:{line + 1}:{column + 1}"


def check(event: str, file: Path) -> None:
    project.notify(event, file, texts.get(file, ""))
    project.wait_for(last)
    for message in project.messages:
        print("message:", message)
    project.messages.clear()
    for uri, found in sorted(project.diagnostics.items()):
        for each in found:
            assert path_of(each["codeDescription"]["href"]).is_file()
            level = ["error", "warning", "info"][each["severity"] - 1]
            print(f"{place(uri, each['range'])}: {level}: {each['message']} "
                  f"[{each['code']}]")
            for note in each["relatedInformation"]:
                at = note["location"]
                print(f"  {place(at['uri'], at['range'])}: {note['message']}")


def fix(file: Path, line: int, word: str) -> None:
    at = {"line": line - 1, "character": 0}
    actions = project.request(
        "textDocument/codeAction", textDocument={"uri": file.as_uri()},
        range={"start": at, "end": at}, context={"diagnostics": []})
    print("actions:", [action["title"] for action in actions])
    for action in (each for each in actions if word in each["title"]):
        (edit,), = action["edit"]["changes"].values()
        start, end = edit["range"]["start"], edit["range"]["end"]
        lines = texts[file].splitlines(keepends=True)
        units = lines[start["line"]].encode("utf-16-le")
        lines[start["line"]] = (
            units[:2 * start["character"]].decode("utf-16-le")
            + edit["newText"]
            + units[2 * end["character"]:].decode("utf-16-le"))
        texts[file] = "".join(lines)
        project.notify("didChange", file, texts[file])


for step in sys.stdin.read().splitlines():
    print("==", step, flush=True)
    verb, name, *rest = shlex.split(step)
    file = root / name
    if verb == "!":
        subprocess.run(step[1:], shell=True, check=True)
    elif verb == "open":
        texts[file] = file.read_bytes().decode("utf-8-sig")
        check("didOpen", file)
    elif verb == "type":
        assert rest[0] in texts[file]
        texts[file] = texts[file].replace(rest[0], rest[1], 1)
        project.notify("didChange", file, texts[file])
    elif verb == "fix":
        fix(file, int(rest[0]), rest[1])
    elif verb == "show":
        print(texts[file])
    else:
        check({"save": "didSave", "close": "didClose"}[verb], file)
project.close()
print("== end")
