"""A small editor for the benchmarks: it drives the server over stdio and keeps the open documents."""

import json
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

Json = Any


class Editor:
    def __init__(self, binary: Path, root: Path) -> None:
        self.server = subprocess.Popen([binary, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.root = root
        self.last_id = 0
        self.lines: dict[Path, list[str]] = {}
        self.versions: dict[Path, int] = {}
        self.published: dict[str, Json] = {}
        folders = [{"uri": root.as_uri(), "name": root.name}]
        self.request("initialize", {"capabilities": {}, "workspaceFolders": folders})
        self.send(method="initialized", params={})

    def send(self, **message: Json) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def wait(self, wanted: Callable[[Json], bool]) -> Json:
        assert self.server.stdout
        while header := self.server.stdout.readline():
            self.server.stdout.readline()
            message = json.loads(self.server.stdout.read(int(header.split(b":")[1])))
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
            if wanted(message):
                return message
        raise SystemExit("the server ended")

    def reply(self, method: str, params: Json) -> Json:
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        return self.wait(lambda message: message.get("id") == self.last_id and "method" not in message)

    def request(self, method: str, params: Json) -> Json:
        reply = self.reply(method, params)
        if "error" in reply:
            raise SystemExit(f"{method}: {reply['error']}")
        return reply["result"]

    def ask(self, method: str, path: Path, line: int = 0, column: int = 0) -> Json:
        return self.request(method, place(path, line, column))

    def ask_at_once(self, method: str, paths: Iterable[Path]) -> None:
        """Sends every request before it waits for the replies, as an editor does for its visible files."""
        pending = dict(enumerate(paths, self.last_id + 1))
        self.last_id += len(pending)
        for number, path in pending.items():
            self.send(id=number, method=method, params=place(path, 0, 0))
        for _ in pending:
            reply = self.wait(lambda message: message.get("id") in pending and "method" not in message)
            if "error" in reply:
                raise SystemExit(f"{method}: {reply['error']}")

    def open(self, path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        self.lines[path], self.versions[path] = text.split("\n"), 0
        document = {"uri": path.as_uri(), "languageId": "ontolens", "version": 0, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": document})

    def close(self, path: Path) -> None:
        del self.lines[path]
        self.published.pop(path.as_uri(), None)
        self.send(method="textDocument/didClose", params={"textDocument": {"uri": path.as_uri()}})

    def replace(self, path: Path, line: int, start: int, end: int, text: str) -> None:
        """Columns are indices of characters."""
        old = self.lines[path][line]
        ends = [{"line": line, "character": len(old[:at].encode("utf-16-le")) // 2} for at in (start, end)]
        self.lines[path][line : line + 1] = (old[:start] + text + old[end:]).split("\n")
        self.versions[path] += 1
        document = {"uri": path.as_uri(), "version": self.versions[path]}
        change = {"range": {"start": ends[0], "end": ends[1]}, "text": text}
        self.send(method="textDocument/didChange", params={"textDocument": document, "contentChanges": [change]})

    def diagnostics(self, path: Path) -> Json:
        """Waits for those of the document's latest version."""

        def fresh(_: Json = None) -> bool:
            return bool(self.published.get(path.as_uri(), {}).get("version") == self.versions[path])

        if not fresh():
            self.wait(fresh)
        return self.published[path.as_uri()]["diagnostics"]

    def megabytes(self) -> float:
        rss = subprocess.run(["ps", "-o", "rss=", "-p", str(self.server.pid)], check=True, capture_output=True)
        return int(rss.stdout) / 1024

    def quit(self) -> None:
        self.send(id=0, method="shutdown")
        self.send(method="exit")
        self.server.communicate()
        if self.server.returncode != 0:
            raise SystemExit(f"the server exited with {self.server.returncode}")


def place(path: Path, line: int, column: int) -> Json:
    """Parameters that suit every request."""
    position = {"line": line, "character": column}
    return {
        "textDocument": {"uri": path.as_uri()},
        "position": position,
        "range": {"start": position, "end": position},
        "context": {"includeDeclaration": True, "diagnostics": [], "triggerKind": 1},
        "options": {"tabSize": 2, "insertSpaces": True},
        "newName": "Renamed",
        "query": "бол",
    }
