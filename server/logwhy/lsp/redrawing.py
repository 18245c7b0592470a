"""A client asks for lenses, hints, tokens and folds again after an edit, but not after a change of rules."""

from __future__ import annotations

import asyncio

from logwhy.lsp.session import Session


class RedrawingSession(Session):
    """Tells the client to ask again when a verdict changes with the surroundings."""

    def __init__(self, use_config: bool) -> None:
        super().__init__(use_config)
        self._rereadings: set[asyncio.Task[None]] = set()

    def refresh_documents(self) -> None:
        super().refresh_documents()
        rereading = asyncio.create_task(self._all_current())
        self._rereadings.add(rereading)
        rereading.add_done_callback(self._rereadings.discard)

    async def _all_current(self) -> None:
        for uri in list(self.documents):
            await self.snapshot(uri)

    def announce(self, new_verdict: dict[str, object]) -> None:
        super().announce(new_verdict)
        for request in self.abilities.refresh_requests if self._rereadings else ():
            self.protocol.send_request(request)
