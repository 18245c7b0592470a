"""The commands for a run of many logs, and for holding a log against one that passed."""

from __future__ import annotations

import asyncio
import os
from tempfile import TemporaryDirectory

from pygls.uris import to_fs_path

from logwhy.causes.analysis import analyse
from logwhy.causes.baseline import Baseline
from logwhy.findings.scan import Progress, Scan
from logwhy.lsp.from_disk import refusal
from logwhy.lsp.session import Session
from logwhy.lsp.views import DerivedView, derive
from logwhy.report.checked import CheckedLog
from logwhy.report.phrases import change_phrase
from logwhy.report.terminal_text import printable
from logwhy.runs.checking import Settings, check_all
from logwhy.runs.github_link import input_behind
from logwhy.runs.grouping import GroupedRun
from logwhy.runs.members import Member, input_at, is_link
from logwhy.text.opening import open_log
from logwhy.text.storage import UnreadableLog

_LARGEST_READABLE = 20 << 20
_MOST_CAUSES = 500


def register(session: Session) -> None:
    runs = _Runs(session)

    @session.command("logwhy.checkRun")
    async def check_run(address: str) -> dict[str, object]:
        return await runs.check(address)

    @session.command("logwhy.getRunLog")
    async def get_run_log(log: int, fingerprint: str) -> dict[str, object]:
        return await runs.open(log, fingerprint)

    session.command("logwhy.setBaseline")(_set_baseline)


class _Runs:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._members: list[Member] = []
        self._views: dict[int, str] = {}
        self._downloads: list[TemporaryDirectory[str]] = []
        """Each deletes itself when the server ends."""

    async def check(self, address: str) -> dict[str, object]:
        async with self._session.reporting("Analysing the run") as progress:
            run = await asyncio.to_thread(self._grouped, address, progress)
        if run.unreadable and run.outcomes.total() == 1:
            raise refusal(run.name, run.unreadable[0]["error"])
        numbers: dict[Member, int] = {}
        for member in (hit.member for group in run.groups for hit in group.hits):
            if member not in numbers:
                numbers[member] = len(self._members)
                self._members.append(member)
        causes = [
            {key: group.hits[0].cause[key] for key in ("rule", "confidence", "fingerprint")}
            | {key: printable(group.hits[0].cause[key]) for key in ("message", "explanation")}
            | {"jobs": [{"name": printable(hit.label(run.name)), "log": numbers[hit.member]} for hit in group.hits]}
            for group in run.groups[:_MOST_CAUSES]
        ]
        unreadable = [{"name": printable(each["file"]), "error": printable(each["error"])} for each in run.unreadable]
        return {"text": run.headline, "causes": causes, "unreadable": unreadable}

    def _grouped(self, address: str, progress: Progress) -> GroupedRun:
        path = None if is_link(address) else to_fs_path(address)
        if path:
            source = input_at(path, os.path.basename(path.rstrip("/\\")))
        else:
            self._downloads.append(folder := TemporaryDirectory(prefix="logwhy-"))
            source = input_behind(address, folder.name)
        surroundings = self._session.surroundings
        settings = Settings(surroundings.use_config, home=surroundings.home_of(path) or "")
        return GroupedRun(source.name, check_all(source.members, settings, progress))

    async def open(self, number: int, fingerprint: str) -> dict[str, object]:
        if not 0 <= number < len(self._members):
            raise refusal(f"log {number}", "the server has restarted since; analyse the run again")
        member, views = self._members[number], self._session.views
        try:
            view = views.get(self._views.get(number, "")) or await asyncio.to_thread(self._view_of, member)
        except UnreadableLog as error:
            raise refusal(member.name, error) from None
        views.add(view)
        self._views[number] = view.snapshot.uri
        log = CheckedLog(member.name, view.snapshot.analysis, view.snapshot.workspace, job=member.job)
        causes = sorted(log.analysis.causes, key=lambda cause: log.fingerprint_of(cause) != fingerprint)
        place = view.snapshot.positions.range_of(causes[0].finding.span) if causes else None
        return {"uri": view.snapshot.uri, "text": view.text, "range": place}

    def _view_of(self, member: Member) -> DerivedView:
        place, storage = (
            self._session.surroundings.place_of(None if member.is_downloaded else member.path),
            member.open(),
        )
        start, _, lines_above = member.part or (0, 0, 0)
        analysis = analyse(storage, place.config.catalogue)
        log = CheckedLog(member.name, analysis, place.workspace, place.mappings, member.job, start, lines_above)
        kind = "readable" if storage.size <= _LARGEST_READABLE else "excerpt"
        return derive(log, kind, self._session.abilities, self._session.encoding)


async def _set_baseline(session: Session, uri: str, passing: str) -> dict[str, object] | None:
    view = session.views.get(uri)
    document = session.documents.get(view.original.uri if view and view.original else uri)
    if not document or not (log := await document.snapshot(needs_sources=False)):
        return None
    path = to_fs_path(passing) if passing else None
    if passing and not (path and os.path.isfile(path)):
        raise refusal(path or passing, "it is not a file on this machine")
    try:
        document.compare_with(
            await asyncio.to_thread(lambda: Baseline(Scan(open_log(path), log.analysis.catalogue)) if path else None)
        )
    except UnreadableLog as error:
        raise refusal(path or passing, error) from None
    session.refresh_documents()
    if not (compared := await document.snapshot(needs_sources=False)):
        return None
    changes = await asyncio.to_thread(lambda: compared.analysis.changes)
    return {
        "uri": compared.uri,
        "changes": [
            {"text": printable(change_phrase(each)), "range": compared.positions.range_of(each.finding.span)}
            for each in changes
        ],
    }
