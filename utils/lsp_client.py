"""As much of a language client as it takes to test our servers."""

import json
import subprocess
from pathlib import Path
from typing import Any, Optional

Json = dict[str, Any]


class Client:
    """Runs a server, and exchanges messages with it."""

    def __init__(self, command: list[str]) -> None:
        self.server = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def request(self, method: str, **params: Any) -> Any:
        """Waits for the result of a request."""
        self._send(id=method, method=method, params=params)
        while (message := self._receive()).get("id") != method:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def close(self) -> None:
        """Ends the server, which must succeed."""
        self.request("shutdown")
        self._send(method="exit")
        if status := self.server.wait():
            raise RuntimeError(f"the server ended with status {status}")

    def _send(self, **message: Any) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n" % len(body))
        self.server.stdin.write(body)
        self.server.stdin.flush()

    def _receive(self) -> Json:
        assert self.server.stdout
        header = self.server.stdout.readline()
        if not header:
            raise RuntimeError("the server ended without an answer")
        self.server.stdout.readline()
        length = int(header.removeprefix(b"Content-Length:"))
        return dict(json.loads(self.server.stdout.read(length)))


class Editor(Client):
    """Runs clangd, and has one file open in it."""

    def __init__(
        self, command: list[str], file: Path, flags: Optional[list[str]] = None
    ) -> None:
        """Given flags, the server does not look for a database."""
        super().__init__([*command, "--background-index=false", "--log=error"])
        file = file.resolve()
        self.uri = file.as_uri()
        self.version = 0

        database = {}
        if flags is not None:
            database[str(file)] = {
                "workingDirectory": str(Path.cwd()),
                "compilationCommand": ["clang", *flags, str(file)],
            }
        diagnostics = {"relatedInformation": True}
        self.request(
            "initialize",
            capabilities={"textDocument": {"publishDiagnostics": diagnostics}},
            initializationOptions={"compilationDatabaseChanges": database},
        )
        self._send(method="initialized", params={})

    def show(self, text: str) -> list[Json]:
        """Sets the file's unsaved text, and waits for its diagnostics."""
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        if self.version == 1:
            document.update(languageId="", text=text)
            method, change = "didOpen", {}
        else:
            method = "didChange"
            change = dict(contentChanges=[{"text": text}],
                          wantDiagnostics=True)
        self._send(
            method="textDocument/" + method,
            params={"textDocument": document, **change},
        )
        while True:
            message = self._receive()
            if message.get("method") == "textDocument/publishDiagnostics":
                params = message["params"]
                if params.get("version") == self.version:
                    return list(params["diagnostics"])


class Project(Client):
    """Runs `mpi-tidy server` on a folder."""

    def __init__(self, command: list[str], root: Path) -> None:
        super().__init__(command)
        self.diagnostics: dict[str, list[Json]] = {}
        self.messages: list[str] = []
        self.request("initialize", capabilities={}, rootUri=root.as_uri())
        self._send(method="initialized", params={})

    def notify(self, event: str, file: Path, text: str = "") -> None:
        """The event is didOpen, didChange, didSave or didClose."""
        document = {"uri": file.as_uri(), "version": 1, "languageId": "",
                    "text": text}
        self._send(method="textDocument/" + event, params={
            "textDocument": document, "contentChanges": [{"text": text}]})

    def wait_for(self, file: Path) -> None:
        """Reads up to the next diagnostics of a file, which come by path."""
        while True:
            message = self._receive()
            params = message["params"]
            if message["method"] == "window/showMessage":
                self.messages.append(params["message"])
                continue
            self.diagnostics[params["uri"]] = params["diagnostics"]
            if params["uri"] == file.as_uri():
                return
