"""Just enough of an LSP client to time the real server."""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any


class Client:
    def __init__(self, workspace: Path, program: Sequence[str] = (sys.executable, "-m", "logwhy")) -> None:
        self._server = subprocess.Popen(
            [*program, "serve", "--no-config"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._ids = count()
        self.published = 0
        folders = [{"uri": workspace.as_uri(), "name": "bench"}]
        capabilities = {"textDocument": {"publishDiagnostics": {"relatedInformation": True}}}
        self.request("initialize", {"processId": None, "capabilities": capabilities, "workspaceFolders": folders})
        self.notify("initialized", {})

    @staticmethod
    def encoded(method: str, params: object, **more: object) -> bytes:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}, ensure_ascii=False).encode()
        return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)

    def send(self, message: bytes) -> None:
        assert self._server.stdin
        self._server.stdin.write(message)
        self._server.stdin.flush()

    def notify(self, method: str, params: object) -> None:
        self.send(self.encoded(method, params))

    def _receive(self) -> Any:
        assert self._server.stdout
        length = 0
        while header := self._server.stdout.readline().strip():
            length = int(header[15:]) if header.startswith(b"Content-Length:") else length
        message = json.loads(self._server.stdout.read(length))
        self.published += message.get("method") == "textDocument/publishDiagnostics"
        return message

    def request(self, method: str, params: object) -> Any:
        number = next(self._ids)
        self.send(self.encoded(method, params, id=number))
        while (message := self._receive()).get("id") != number or "method" in message:
            pass
        return message.get("result")

    def await_diagnostics(self, uri: str) -> Any:
        while (message := self._receive()).get("method") != "textDocument/publishDiagnostics" or (
            message["params"]["uri"] != uri
        ):
            pass
        return message["params"]["diagnostics"]

    def stop(self) -> None:
        self.request("shutdown", None)
        self.notify("exit", None)
        self._server.wait()
